import type { Dialogue, InputOf, Random } from 'grundy/generators';
import { fibonacciNim } from 'grundy/reference';
import type input from './input.js';
import sideToPick from './reference.js';

type Position = fibonacciNim.Position;
type Strategy = (position: Position, random: Random) => bigint;

/** The largest move after which the submission can't take all the rest, or 1 if there is none. */
function largestSafeMove({ stones, quota }: Position): bigint {
  const safe = stones > 3n ? (stones - 1n) / 3n : 1n;
  return safe < quota ? safe : quota;
}

/**
 * The judge only moves in lost positions, where its quota is less than the pile. Its moves just test the submission.
 */
const STRATEGIES: readonly Strategy[] = [
  () => 1n,
  largestSafeMove,
  (position, random) => random.big(1n, largestSafeMove(position)),
  ({ quota }, random) => (random.chance(0.5) ? quota : random.big(1n, quota)),
];

function readWinningMove(position: Position, submission: Dialogue): bigint {
  const take = submission.big('k', 1n, position.stones);
  const fault = fibonacciNim.faultIn(position, take);
  if (fault === undefined) return take;
  const wins = fibonacciNim.winningMoves(position).join(' or ');
  return submission.reject(`with ${position.stones} stones left, ${fault} (taking ${wins} would have won)`);
}

export default function interact({ stones }: InputOf<typeof input>, submission: Dialogue, random: Random): void {
  submission.say(stones);
  const side = submission.keyword('First', 'Second');
  const winner = sideToPick({ stones });
  if (side !== winner) submission.reject(`with ${stones} stones ${side} loses (${winner} would have won)`);
  const strategy = random.pick(STRATEGIES);
  let position = fibonacciNim.start(stones);
  for (let submissionMoves = side === 'First'; position.stones > 0n; submissionMoves = !submissionMoves) {
    const take = submissionMoves ? readWinningMove(position, submission) : strategy(position, random);
    if (!submissionMoves) submission.say(take);
    position = fibonacciNim.rules.play(position, take);
  }
}
