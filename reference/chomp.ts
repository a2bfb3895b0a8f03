/**
 * Chomp: a move picks a cell of a bar and removes every cell at or above it and at or right of it. Whoever
 * takes the bottom-left cell loses.
 */
import type { Game } from './game.js';

/** The widths of the rows that are left, from the bottom up. Each is positive, and none exceeds the one before. */
export type Position = readonly number[];

export interface Move {
  /** Counted from 0 at the bottom. */
  readonly row: number;
  /** Counted from 0 at the left. */
  readonly column: number;
}

export const rules: Game<Position, Move> = {
  *moves(widths) {
    for (const [row, width] of widths.entries()) for (let column = 0; column < width; column++) yield { row, column };
  },
  play: (widths, { row, column }) =>
    column === 0 ? widths.slice(0, row) : widths.map((width, at) => (at < row ? width : Math.min(width, column))),
  key: (widths) => widths.join(),
  ending: (widths) => (widths.length === 0 ? 'win' : undefined),
};

/**
 * Every full bar except 1 x 1 is won, by strategy stealing: a winning reply to the top-right cell could have been
 * played first. The proof gives no move. O(1).
 */
export function rectangleWins(rows: bigint, columns: bigint): boolean {
  return rows > 1n || columns > 1n;
}

/** `wins` and `winningMoves` take shapes of at most this many rows and columns. */
export const MAX_SIDE = 10;

/** Every non-empty shape that fits in a bar of this size. Each comes after all the shapes that it can move to. */
export function* shapes(rows: number, columns: number): Generator<Position, void> {
  const widths: number[] = [];
  for (;;) {
    if (widths.length < rows && columns > 0) widths.push(1);
    else {
      while (widths.length > 0 && widths.at(-1) === (widths.at(-2) ?? columns)) widths.pop();
      const top = widths.pop();
      if (top === undefined) return;
      widths.push(top + 1);
    }
    yield [...widths];
  }
}

/**
 * A shape's code is the sum of these over its rows. Row i of width w stands for bit w + 9 - i, which no other row
 * shares; the bit for w = 0 is subtracted, so that empty rows add nothing.
 */
function rowCode(row: number, width: number): number {
  return ((1 << width) - 1) << (MAX_SIDE - 1 - row);
}

function codeOf(widths: Position): number {
  return widths.reduce((code, width, row) => code + rowCode(row, width), 0);
}

/** Going down a column, each move cuts one row more than the last, so each costs O(1). */
function findMovesToLost(widths: Position, lost: Uint8Array): Move[] {
  const whole = codeOf(widths);
  const moves: Move[] = [];
  for (let column = 0, height = widths.length; height > 0; column++) {
    for (let row = height - 1, code = whole; row >= 0; row--) {
      code -= rowCode(row, widths[row] ?? 0) - rowCode(row, column);
      if (lost[code]) moves.push({ row, column });
    }
    while (widths[height - 1] === column + 1) height--;
  }
  return moves;
}

let lostByCode: Uint8Array | undefined;

function computeLostTable(): Uint8Array {
  const lost = new Uint8Array(4 ** MAX_SIDE);
  for (const widths of shapes(MAX_SIDE, MAX_SIDE))
    if (findMovesToLost(widths, lost).length === 0) lost[codeOf(widths)] = 1;
  return lost;
}

/**
 * Lowest row first. There is no formula: the first call tries every move from each of the 184,756 shapes, and later
 * ones take O(cells).
 */
export function winningMoves(widths: Position): Move[] {
  const fits = (width: number, row: number): boolean =>
    Number.isInteger(width) && width >= 1 && width <= (widths[row - 1] ?? MAX_SIDE);
  if (widths.length > MAX_SIDE || !widths.every(fits))
    throw new RangeError(`expected a shape within ${MAX_SIDE} x ${MAX_SIDE}, got the rows ${widths.join(' ')}`);
  lostByCode ??= computeLostTable();
  return findMovesToLost(widths, lostByCode).sort((a, b) => a.row - b.row);
}

/** With no cell left, the opponent has taken the last one and lost. */
export function wins(widths: Position): boolean {
  return widths.length === 0 || winningMoves(widths).length > 0;
}

/** A cell's name, counting from 1: "row 2, column 3". */
export function cellName({ row, column }: Move): string {
  return `row ${row + 1}, column ${column + 1}`;
}

function explainLoss(widths: Position): string {
  const [bottom, second] = widths;
  if (second === undefined) return 'only the bottom-left cell is left';
  if (second === 1 && bottom === widths.length) return 'the two arms are equal, so each move can be mirrored';
  if (widths.length === 2) return 'the bottom row is one longer than the other, which a reply can always restore';
  return 'search finds a winning reply to every move';
}

/** Who wins from a shape with at least one cell and why, in one line. */
export function explain(widths: Position): string {
  const [move] = winningMoves(widths);
  if (!move) return explainLoss(widths);
  const left = rules.play(widths, move);
  return `taking ${cellName(move)} leaves the shape ${left.join(' ')}, where ${explainLoss(left)}`;
}
