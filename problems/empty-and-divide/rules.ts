import type { InputOf, Lines } from 'grundy/generators';
import { emptyAndDivide, Solver } from 'grundy/reference';
import type input from './input.js';

const solver = new Solver(emptyAndDivide.rules);

export function* positions(): Generator<Lines> {
  for (let a = 1; a <= 16; a++) for (let b = 1; b <= 16; b++) yield [1, [a, b]];
}

export default function search({ cases }: InputOf<typeof input>): Lines {
  return cases.map((piles) => {
    const move = solver.winningMoves(piles).at(-1);
    return move ? ['Yes', ...move] : 'No';
  });
}
