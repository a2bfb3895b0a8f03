import type { Lines } from 'grundy/generators';
import { chomp } from 'grundy/reference';

export function casesOf(shapes: readonly chomp.Position[]): Lines {
  return [shapes.length, ...shapes.map((widths) => [widths.length, ...widths])];
}

let byCount: chomp.Position[][] | undefined;

/** Every shape, listed under the number of its winning moves, so the lost ones come first. */
export function shapesByWinningMoves(): chomp.Position[][] {
  if (byCount) return byCount;
  byCount = [];
  for (const widths of chomp.shapes(chomp.MAX_SIDE, chomp.MAX_SIDE))
    (byCount[chomp.winningMoves(widths).length] ??= []).push(widths);
  return byCount;
}
