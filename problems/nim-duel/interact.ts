import { type Dialogue, type InputOf, pilesLines, type Random } from 'grundy/generators';
import { nim } from 'grundy/reference';
import { type default as input, MAX_PILES, MAX_STONES } from './input.js';

type Strategy = (piles: nim.Position, random: Random) => nim.Move;

function fromAnyPile(amount: (stones: number, random: Random) => number): Strategy {
  return (piles, random) => {
    const [pile, stones] = random.pick([...piles.entries()].filter(([, size]) => size > 0));
    return { pile, take: amount(stones, random) };
  };
}

const BASIC_STRATEGIES: readonly Strategy[] = [
  nim.slowestMove,
  fromAnyPile((stones, random) => random.int(1, stones)),
  fromAnyPile((stones, random) => random.intOfAnyScale(1, stones)),
  fromAnyPile((stones) => stones),
  // Piles of one stone are where the misere strategy goes wrong.
  fromAnyPile((stones) => Math.max(1, stones - 1)),
];

const mixed: Strategy = (piles, random) => random.pick(BASIC_STRATEGIES)(piles, random);

function pickStrategy(start: nim.Position, random: Random): Strategy {
  // Whatever the seed, one test plays the longest game that there is.
  if (start.filter((stones) => stones === MAX_STONES).length === MAX_PILES) return nim.slowestMove;
  return random.chance(0.5) ? mixed : random.pick(BASIC_STRATEGIES);
}

function readWinningMove(piles: nim.Position, submission: Dialogue): nim.Move {
  const pile = submission.int('the pile', 1, piles.length) - 1;
  const stones = piles[pile] ?? 0;
  if (stones === 0) submission.reject(`pile ${pile + 1} is empty`);
  const take = submission.int(`the amount taken from pile ${pile + 1}`, 1, stones);
  const left = nim.sum(nim.rules.play(piles, { pile, take }));
  if (left !== 0)
    submission.reject(`taking ${take} from pile ${pile + 1} leaves XOR ${left} and loses; ${nim.explain(piles)}`);
  return { pile, take };
}

/** A mistake ends the game at once, so the judge only ever moves in lost positions. */
export default function interact({ piles: start }: InputOf<typeof input>, submission: Dialogue, random: Random): void {
  submission.say(pilesLines(start));
  const side = submission.keyword('First', 'Second');
  const winner = nim.wins(start) ? 'First' : 'Second';
  if (side !== winner)
    submission.reject(`${side} loses and ${winner} wins, as the XOR of the piles is ${nim.sum(start)}`);

  const strategy = pickStrategy(start, random);
  let piles: nim.Position = start;
  if (side === 'First') piles = nim.rules.play(piles, readWinningMove(piles, submission));
  while (piles.some((stones) => stones > 0)) {
    const move = strategy(piles, random);
    submission.say([[move.pile + 1, move.take]]);
    piles = nim.rules.play(piles, move);
    piles = nim.rules.play(piles, readWinningMove(piles, submission));
  }
}
