import { everyPiles, type InputOf, type Lines, pilesLines } from 'grundy/generators';
import { nim, Solver } from 'grundy/reference';
import type input from './input.js';

const solver = new Solver(nim.rules);

export function positions(): Lines[] {
  return Array.from(everyPiles(3, 0, 7), pilesLines);
}

export default function search({ piles }: InputOf<typeof input>): string {
  // The reference gives the first winning move, so giving the last one here also tests the checker.
  const move = solver.winningMoves(piles).at(-1);
  return move ? `Yes ${move.pile + 1} ${move.take}` : 'No';
}
