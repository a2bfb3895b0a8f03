import type { InputOf, Lines } from 'grundy/generators';
import { fibonacciNim, Solver } from 'grundy/reference';
import type input from './input.js';

const solver = new Solver(fibonacciNim.rules);

export function* positions(): Generator<Lines> {
  for (let stones = 2; stones <= 150; stones++) yield stones;
}

export default function search({ stones }: InputOf<typeof input>): string {
  return solver.outcome(fibonacciNim.start(stones)) === 'win' ? 'First' : 'Second';
}
