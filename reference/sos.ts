/** SOS: a move writes S or O in an empty cell of a row. Completing SOS wins, and a full row without it is a draw. */
import type { Game, Outcome } from './game.js';

/** The row, with `_` for an empty cell: `S__S_O`. */
export type Position = string;

export interface Move {
  /** Counted from 0. */
  readonly cell: number;
  readonly letter: 'S' | 'O';
}

/**
 * No SOS has an S in its middle, an O at either end or two Os, so the row splits into independent segments whose order
 * and direction do not matter. Cells in segments too short for SOS are only counted.
 */
function segmentsKey(row: Position): string {
  const segments: string[] = [];
  let spareCells = 0;
  for (const segment of row.replaceAll('S', 'S S').split(/ |OO+|^O|O$/)) {
    if (segment.length < 3) {
      for (const cell of segment) if (cell === '_') spareCells++;
      continue;
    }
    let reversed = '';
    for (const cell of segment) reversed = cell + reversed;
    segments.push(reversed < segment ? reversed : segment);
  }
  return `${spareCells} ${segments.sort().join()}`;
}

const ONE_LETTER_SHORT = /_OS|S_S|SO_/;

/** A move that completes SOS, if there is one. */
export function completion(row: Position): Move | undefined {
  const found = ONE_LETTER_SHORT.exec(row);
  if (!found) return undefined;
  const gap = found[0].indexOf('_');
  return { cell: found.index + gap, letter: gap === 1 ? 'O' : 'S' };
}

export const rules: Game<Position, Move> = {
  // A completion comes first, so a search stops there, and all rows that have one can share a key.
  *moves(row) {
    const first = completion(row);
    if (first) yield first;
    for (let cell = row.indexOf('_'); cell >= 0; cell = row.indexOf('_', cell + 1))
      for (const letter of ['S', 'O'] as const)
        if (cell !== first?.cell || letter !== first.letter) yield { cell, letter };
  },
  play: (row, { cell, letter }) => row.slice(0, cell) + letter + row.slice(cell + 1),
  key: (row) => (row.includes('SOS') ? 'lost' : ONE_LETTER_SHORT.test(row) ? 'won in a move' : segmentsKey(row)),
  ending: (row) => (row.includes('SOS') ? 'loss' : row.includes('_') ? undefined : 'draw'),
};

/**
 * The first player's outcome on an empty row. Cells where both letters lose come in pairs, inside `S__S`, so the player
 * who faces an odd number of empty cells wins if there is room to build that pattern. O(1).
 */
export function outcome(cells: bigint): Outcome {
  if (cells % 2n === 1n) return cells >= 7n ? 'win' : 'draw';
  return cells >= 16n ? 'loss' : 'draw';
}

/** Who wins from an empty row and why, in one line. */
export function explain(cells: bigint): string {
  const isOdd = cells % 2n === 1n;
  const parity = isOdd ? 'odd' : 'even';
  const player = isOdd ? 'first' : 'second';
  const min = isOdd ? 7 : 16;
  return outcome(cells) === 'draw'
    ? `${cells} is ${parity} and below ${min}, too short for the ${player} player to force S__S, so it is a draw`
    : `${cells} is ${parity} and at least ${min}, so the ${player} player builds S__S and wins`;
}
