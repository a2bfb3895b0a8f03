import type { Game, Outcome } from '../game.js';
import * as misere from '../misere-nim.js';
import * as normal from '../nim.js';
import type { Move, Position } from '../nim.js';
import type { Board } from './board.js';
import { parseInteger, requireWordCount } from './parse-input.js';
import { formatAdvice, formatMisereRule, NORMAL_RULE, formatXorTable } from './xor-hint.js';

const MAX_PILES = 20;
const MAX_STONES = 1e9;
const MAX_DRAWN_STONES = 40;

interface Theory {
  readonly rules: Game<Position, Move>;
  readonly wins: (piles: Position) => boolean;
  readonly winningMoves: (piles: Position) => Move[];
}

function draw(piles: Position): string {
  const pileWidth = String(piles.length).length;
  const stonesWidth = String(Math.max(...piles)).length;
  const lines = piles.map((stones, pile) => {
    const row = 'o'.repeat(Math.min(stones, MAX_DRAWN_STONES)).replaceAll('ooooo', '$& ');
    const label = `pile ${String(pile + 1).padStart(pileWidth)}: ${String(stones).padStart(stonesWidth)}`;
    return `${label}  ${row}${stones > MAX_DRAWN_STONES ? '...' : ''}`.trimEnd();
  });
  return lines.join('\n');
}

function readMove(piles: Position, words: readonly string[]): Move {
  requireWordCount(words, 2, 'a pile and an amount, such as 2 3');
  const pile = parseInteger(words[0], 'the pile', 1, piles.length) - 1;
  const stones = piles[pile] ?? 0;
  if (stones === 0) throw new RangeError(`pile ${pile + 1} is empty`);
  return { pile, take: parseInteger(words[1], `the amount from pile ${pile + 1}`, 1, stones) };
}

const describe = ({ pile, take }: Move): string => `take ${take} from pile ${pile + 1}`;

function createPilesBoard({ rules, wins, winningMoves }: Theory, goal: string, rule: string): Board<Position, Move> {
  const whenEmpty: Outcome = wins([]) ? 'win' : 'loss';
  return {
    help: `Take any number of stones from one pile. ${goal}
Type the pile and the amount: "2 3" takes 3 stones from pile 2.
To choose the start, list the piles, such as 3 4 5: at most ${MAX_PILES} piles, each of
1 to ${MAX_STONES} stones.`,
    start(words, pick) {
      if (words.length > MAX_PILES) throw new RangeError(`at most ${MAX_PILES} piles fit, not ${words.length}`);
      if (words.length > 0) return words.map((word, pile) => parseInteger(word, `pile ${pile + 1}`, 1, MAX_STONES));
      const piles = Array.from({ length: pick(3, 4) }, () => pick(2, 9));
      // Changing any one pile of a lost position makes it a won position.
      return wins(piles) ? piles : piles.with(0, (piles[0] ?? 0) + 1);
    },
    draw,
    ending: (piles) => (piles.some((stones) => stones > 0) ? undefined : whenEmpty),
    readMove,
    play: (piles, move) => rules.play(piles, move),
    describe: (_piles, move) => describe(move),
    bestMove: (piles) => winningMoves(piles)[0] ?? normal.slowestMove(piles),
    hint(piles) {
      const [move] = winningMoves(piles);
      return [...formatXorTable(piles, (pile) => `pile ${pile + 1}`), rule, formatAdvice(move && describe(move))].join(
        '\n',
      );
    },
  };
}

export const nim = createPilesBoard(normal, 'Whoever takes the last stone wins.', NORMAL_RULE);
export const misereNim = createPilesBoard(misere, 'Whoever takes the last stone loses.', formatMisereRule('pile'));
