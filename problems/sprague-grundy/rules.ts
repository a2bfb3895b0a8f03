import { type InputOf, tokenGraphs } from 'grundy/generators';
import { Solver, spragueGrundy } from 'grundy/reference';
import type input from './input.js';

const solver = new Solver(spragueGrundy.rules);

export const positions = tokenGraphs.smallPositions;

export default function search(position: InputOf<typeof input>): string {
  return solver.outcome(position) === 'win' ? 'Yes' : 'No';
}
