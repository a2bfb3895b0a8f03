import { everyPiles, type InputOf, type Lines, pilesLines } from 'grundy/generators';
import { nim, Solver } from 'grundy/reference';
import type input from './input.js';

const solver = new Solver(nim.rules);

export function positions(): Lines[] {
  return Array.from(everyPiles(3, 1, 7), pilesLines);
}

export default function search({ piles }: InputOf<typeof input>): string {
  return solver.outcome(piles) === 'win' ? 'First' : 'Second';
}
