import type { InputOf, Lines } from 'grundy/generators';
import { Solver, sos } from 'grundy/reference';
import type input from './input.js';
import { WINNER } from './reference.js';

const solver = new Solver(sos.rules);

export function* positions(): Generator<Lines> {
  for (let cells = 1; cells <= 17; cells++) yield [1, cells];
}

export default function search({ lengths }: InputOf<typeof input>): Lines {
  return lengths.map((cells) => WINNER[solver.outcome('_'.repeat(Number(cells)))]);
}
