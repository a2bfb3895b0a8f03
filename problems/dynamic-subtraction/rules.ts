import type { InputOf, Lines } from 'grundy/generators';
import { dynamicSubtraction, Solver } from 'grundy/reference';
import type input from './input.js';

const solver = new Solver(dynamicSubtraction.rules);

export function* positions(): Generator<Lines> {
  for (let stones = 1; stones <= 150; stones++) yield [1, stones];
}

export default function search({ piles }: InputOf<typeof input>): Lines {
  return piles.map((stones) => {
    const take = solver.winningMoves(dynamicSubtraction.start(stones)).at(-1);
    return take === undefined ? 'No' : ['Yes', take];
  });
}
