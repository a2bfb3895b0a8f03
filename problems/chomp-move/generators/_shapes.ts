import type { Lines } from 'grundy/generators';
import { chomp } from 'grundy/reference';

export function casesOf(shapes: readonly chomp.Position[]): Lines {
  return [shapes.length, ...shapes.map((widths) => [widths.length, ...widths])];
}

let byCount: chomp.Position[][] | undefined;

/** Every shape, grouped by its number of winning moves, so the lost ones are at index 0. */
export function shapesByWinningMoves(): chomp.Position[][] {
  if (byCount) return byCount;
  byCount = [];
  for (const widths of chomp.shapes(chomp.MAX_SIDE, chomp.MAX_SIDE))
    (byCount[chomp.winningMoves(widths).length] ??= []).push(widths);
  return byCount;
}
