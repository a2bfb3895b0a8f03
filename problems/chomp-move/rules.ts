import type { InputOf, Lines } from 'grundy/generators';
import { chomp, Solver } from 'grundy/reference';
import type input from './input.js';

const solver = new Solver(chomp.rules);

export function* positions(): Generator<Lines> {
  for (const widths of chomp.shapes(5, 5)) yield [1, [widths.length, ...widths]];
}

export default function search({ shapes }: InputOf<typeof input>): Lines {
  return shapes.map((widths) => {
    const move = solver.winningMoves(widths).at(-1);
    return move ? ['Yes', move.row + 1, move.column + 1] : 'No';
  });
}
