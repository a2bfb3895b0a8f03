import { everyPiles, type InputOf, type Lines, pilesLines } from 'grundy/generators';
import { misereNim, Solver } from 'grundy/reference';
import type input from './input.js';

const solver = new Solver(misereNim.rules);

export function positions(): Lines[] {
  return Array.from(everyPiles(4, 1, 5), pilesLines);
}

export default function search({ piles }: InputOf<typeof input>): string {
  return solver.outcome(piles) === 'win' ? 'Yes' : 'No';
}
