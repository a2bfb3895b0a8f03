import { Solver } from '../solver.js';
import { completion, type Move, type Position, rules } from '../sos.js';
import type { Board } from './board.js';
import { wrapLine } from './large-pile.js';
import { parseInteger, requireWordCount } from './parse-input.js';

/** Moves are found by search, whose time nearly doubles with each cell. */
const MAX_CELLS = 16;

const solver = new Solver(rules);

const describePlacement = ({ cell, letter }: Move): string => `${letter} in cell ${cell + 1}`;

/** Of several winning moves, one that builds `S__S` shows best why it wins. */
function bestMove(row: Position): Move {
  const moves = [...rules.moves(row)];
  const outcome = solver.outcome(row);
  const keepsOutcome = (next: Position): boolean => solver.outcome(next) === (outcome === 'win' ? 'loss' : 'draw');
  const isGood = outcome === 'loss' ? (next: Position) => !completion(next) : keepsOutcome;
  const good = moves.filter((move) => isGood(rules.play(row, move)));
  const building = outcome === 'win' ? good.find((move) => rules.play(row, move).includes('S__S')) : undefined;
  return completion(row) ?? building ?? good[0] ?? { cell: row.indexOf('_'), letter: 'S' };
}

function hint(row: Position): string {
  const outcome = solver.outcome(row);
  const move = describePlacement(bestMove(row));
  if (completion(row)) return `You can win: ${move} completes SOS.`;
  if (outcome === 'draw')
    return `Perfect play draws: S__S would decide the game, but search finds that it cannot be forced. Write ${move}.`;
  const empty = row.replaceAll(/[SO]/g, '').length;
  const trap = `whoever writes in S__S loses, and ${row.includes('S__S') ? 'the row has one' : 'one can be forced'}`;
  return outcome === 'win'
    ? `You can win: ${trap}. With an odd number of empty cells, ${empty}, you always have a safe move. Write ${move}.`
    : `You lose against perfect play: ${trap}. With an even number of empty cells, ${empty}, your safe moves run out first.`;
}

export const sos: Board<Position, Move> = {
  help: [
    'Write S or O in an empty cell. Whoever completes SOS in three neighbouring cells',
    'wins, and a full row without it is a draw.',
    'Type a move as a cell and a letter, such as 4 S.',
    `To choose the start, give the number of cells, at most ${MAX_CELLS}.`,
  ].join('\n'),
  start(words, pick) {
    if (words.length === 0) return '_'.repeat(2 * pick(3, 5) + 1);
    requireWordCount(words, 1, 'the number of cells, such as 7');
    return '_'.repeat(parseInteger(words[0], 'the number of cells', 1, MAX_CELLS));
  },
  draw: (row) =>
    [Array.from(row), Array.from(row, (_, cell) => String(cell + 1))]
      .map((line) => line.map((text) => text.padStart(2)).join(' '))
      .join('\n'),
  ending: (row) => rules.ending?.(row),
  readMove(row, words) {
    requireWordCount(words, 2, 'a cell and a letter, such as 4 S');
    // The letter may come first, as it does in a hint.
    const [place, written = ''] = /^[so]$/i.test(words[0] ?? '') ? words.toReversed() : words;
    const cell = parseInteger(place, 'the cell', 1, row.length) - 1;
    const letter = written.toUpperCase();
    if (letter !== 'S' && letter !== 'O') throw new RangeError(`the letter must be S or O, not ${written}`);
    if (row[cell] !== '_') throw new RangeError(`cell ${cell + 1} already holds ${row.charAt(cell)}`);
    return { cell, letter };
  },
  play: (row, move) => rules.play(row, move),
  describe: (_row, move) => `write ${describePlacement(move)}`,
  bestMove,
  hint: (row) => wrapLine(hint(row)),
};
