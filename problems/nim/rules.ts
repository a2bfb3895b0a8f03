import type { InputOf, Lines } from 'grundy/generators';
import { nim, Solver } from 'grundy/reference';
import type input from './input.js';

const solver = new Solver(nim.rules);

export function* positions(): Generator<Lines> {
  for (let a = 0; a < 8; a++) for (let b = 0; b < 8; b++) for (let c = 0; c < 8; c++) yield [3, [a, b, c]];
}

export default function search({ piles }: InputOf<typeof input>): string {
  return solver.outcome(piles) === 'win' ? 'Yes' : 'No';
}
