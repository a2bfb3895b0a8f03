import { edge } from 'grundy/generators';
import { chomp } from 'grundy/reference';
import { MAX_CASES } from '../input.js';
import { casesOf, shapesByWinningMoves } from './_shapes.js';

const { MAX_SIDE, shapes, winningMoves } = chomp;
const SIDES = Array.from({ length: MAX_SIDE }, (_, index) => index + 1);
const rows = (count: number, width: number): number[] => Array.from({ length: count }, () => width);

/** For each cell, shapes that are won by that cell alone. */
function* singleMoves(candidates: readonly chomp.Position[], maxPerCell: number): Generator<chomp.Position> {
  const counts = new Map<string, number>();
  for (const widths of candidates) {
    const cell = winningMoves(widths).map(chomp.cellName).join();
    const count = counts.get(cell) ?? 0;
    counts.set(cell, count + 1);
    if (count < maxPerCell) yield widths;
  }
}

export default {
  'one-cell': edge('letting the last cell win', () => casesOf([[1]])),
  'one-row': edge('a row and a column swapped, or counted from 0', () => casesOf([rows(1, MAX_SIDE)])),
  'one-column': edge('rows counted from the top', () => casesOf([rows(MAX_SIDE, 1)])),
  'equal-arms': edge('always answering Yes', () => casesOf([[MAX_SIDE, ...rows(MAX_SIDE - 1, 1)]])),
  'three-by-four': edge("a square's winning move in a bar that is not square", () => casesOf([rows(3, 4)])),
  'all-small': edge('a rule guessed from a few shapes', () => casesOf([...shapes(5, 5)])),
  'two-rows': edge('an off-by-one at the widest row', () => casesOf([...shapes(2, MAX_SIDE)])),
  'two-columns': edge('an off-by-one at the top row', () => casesOf([...shapes(MAX_SIDE, 2)])),
  'every-bar': edge('a search without memory, or a table that is too small', () =>
    casesOf(SIDES.flatMap((count) => SIDES.map((width) => rows(count, width)))),
  ),
  'every-lost': edge('two shapes that share a key', (random) =>
    casesOf(random.shuffle(shapesByWinningMoves()[0] ?? [])),
  ),
  'every-cell': edge('a cell that is never tried as a move', (random) =>
    casesOf([...singleMoves(random.shuffle(shapesByWinningMoves()[1] ?? []), MAX_CASES / MAX_SIDE ** 2)]),
  ),
  'all-large': edge('a memory that is cleared for each case', () =>
    casesOf([...shapes(MAX_SIDE, MAX_SIDE)].slice(-MAX_CASES).reverse()),
  ),
};
