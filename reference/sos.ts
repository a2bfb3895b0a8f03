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
 * No SOS has an S in its middle, an O at its end or two Os, so the row falls into stretches that do not affect each
 * other, and neither their order nor their direction matters. Cells in stretches too short for SOS are only counted.
 */
function stretchesKey(row: Position): string {
  const stretches: string[] = [];
  let spareCells = 0;
  for (const stretch of row.replaceAll('S', 'S S').split(/ |OO+|^O|O$/)) {
    if (stretch.length < 3) {
      for (const cell of stretch) if (cell === '_') spareCells++;
      continue;
    }
    let reversed = '';
    for (const cell of stretch) reversed = cell + reversed;
    stretches.push(reversed < stretch ? reversed : stretch);
  }
  return `${spareCells} ${stretches.sort().join()}`;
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
  key: (row) => (row.includes('SOS') ? 'lost' : ONE_LETTER_SHORT.test(row) ? 'won in a move' : stretchesKey(row)),
  ending: (row) => (row.includes('SOS') ? 'loss' : row.includes('_') ? undefined : 'draw'),
};

/**
 * What the first player gets from an empty row. Cells where both letters lose come in pairs, inside `S__S`, so the
 * player who faces an odd number of empty cells wins, given room to build one. O(1).
 */
export function outcome(cells: bigint): Outcome {
  if (cells % 2n === 1n) return cells >= 7n ? 'win' : 'draw';
  return cells >= 16n ? 'loss' : 'draw';
}

/** Who wins from an empty row and why, in one line. */
export function explain(cells: bigint): string {
  const [parity, player, least] = cells % 2n === 1n ? ['odd', 'first', 7] : ['even', 'second', 16];
  return outcome(cells) === 'draw'
    ? `${cells} is ${parity} and below ${least}, too short for the ${player} player to force S__S, so it is a draw`
    : `${cells} is ${parity} and at least ${least}, so the ${player} player builds S__S and wins`;
}
