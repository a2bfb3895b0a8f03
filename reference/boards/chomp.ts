import { cellName, explain, MAX_SIDE, type Move, type Position, rules, winningMoves, wins } from '../chomp.js';
import type { Board } from './board.js';
import { wrapLine } from './large-pile.js';
import { parseInteger, requireWordCount } from './parse-input.js';

function bar(rows: number, columns: number): Position {
  return Array.from({ length: rows }, () => columns);
}

function parseShape(words: readonly string[]): Position {
  if (words.length === 0 || words.length > MAX_SIDE)
    throw new RangeError(`a shape has 1 to ${MAX_SIDE} rows, not ${words.length}`);
  let width = MAX_SIDE;
  return words.map((word, row) => (width = parseInteger(word, `the width of row ${row + 1}`, 1, width)));
}

const formatRow = (cells: readonly (string | number)[]): string =>
  cells.map((cell) => String(cell).padStart(2)).join(' ');

export const chomp: Board<Position, Move> = {
  help: [
    'Pick a cell of the bar, and remove every cell at or above it and at or right of',
    'it. Whoever takes the bottom-left cell, X, loses.',
    'Type a move as a row and a column, such as 2 3.',
    'To choose the start, give the rows and columns, such as 4 7, or the width of',
    `each row from the bottom, such as shape 5 3 2. The largest is ${MAX_SIDE} by ${MAX_SIDE}.`,
  ].join('\n'),
  start(words, pick) {
    if (words.length === 0) return bar(pick(3, 4), pick(5, 8));
    if (words[0]?.toLowerCase() === 'shape') return parseShape(words.slice(1));
    requireWordCount(words, 2, 'the rows and columns, such as 4 7, or widths, such as shape 5 3 2');
    return bar(
      parseInteger(words[0], 'the number of rows', 1, MAX_SIDE),
      parseInteger(words[1], 'the number of columns', 1, MAX_SIDE),
    );
  },
  draw(widths) {
    if (widths.length === 0) return 'The bar is gone.';
    const columns = Array.from({ length: widths[0] ?? 0 }, (_, column) => column);
    const rows = widths.map((width, row) =>
      formatRow([row + 1, ...columns.slice(0, width).map((column) => (row + column === 0 ? 'X' : '#'))]),
    );
    return [...rows.toReversed(), formatRow(['', ...columns.map((column) => column + 1)])].join('\n');
  },
  ending: (widths) => rules.ending?.(widths),
  readMove(widths, words) {
    requireWordCount(words, 2, 'a row and a column, such as 2 3');
    const row = parseInteger(words[0], 'the row', 1, widths.length) - 1;
    return { row, column: parseInteger(words[1], `the column in row ${row + 1}`, 1, widths[row] ?? 0) - 1 };
  },
  play: (widths, move) => rules.play(widths, move),
  describe: (_widths, move) => `take ${cellName(move)}`,
  // In a lost position, take only one cell: the end of the top row.
  bestMove: (widths) => winningMoves(widths)[0] ?? { row: widths.length - 1, column: (widths.at(-1) ?? 1) - 1 },
  hint: (widths) => wrapLine(`You ${wins(widths) ? 'can win' : 'lose against perfect play'}: ${explain(widths)}.`),
};
