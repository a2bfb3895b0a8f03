import type { InputOf, Lines } from 'grundy/generators';
import { chomp, Solver } from 'grundy/reference';
import type input from './input.js';

const solver = new Solver(chomp.rules);

export function* positions(): Generator<Lines> {
  for (let rows = 1; rows <= 7; rows++) for (let columns = 1; columns <= 7; columns++) yield [1, [rows, columns]];
}

export default function search({ bars }: InputOf<typeof input>): Lines {
  return bars.map(({ rows, columns }) => {
    const widths = Array.from({ length: Number(rows) }, () => Number(columns));
    return solver.outcome(widths) === 'win' ? 'Yes' : 'No';
  });
}
