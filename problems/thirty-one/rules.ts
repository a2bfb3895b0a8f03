import type { InputOf, Lines } from 'grundy/generators';
import { Solver, thirtyOne } from 'grundy/reference';
import type input from './input.js';

const solver = new Solver(thirtyOne.rules);

export function* positions(): Generator<Lines> {
  for (const uses of [
    [4, 4, 4, 4, 4, 4],
    [1, 1, 1, 1, 1, 1],
    [0, 3, 1, 4, 0, 2],
    [4, 0, 2, 0, 3, 1],
  ])
    for (let stones = 0; stones <= 40; stones++) yield [1, [stones, ...uses]];
}

export default function search({ cases }: InputOf<typeof input>): Lines {
  return cases.map((position) => {
    const take = solver.winningMoves(position).at(-1);
    return take === undefined ? 'No' : ['Yes', take];
  });
}
