import { type InputOf, tokenGraphs } from 'grundy/generators';
import { antiSg, Solver } from 'grundy/reference';
import type input from './input.js';

const solver = new Solver(antiSg.rules);

export const positions = tokenGraphs.smallPositions;

export default function search(position: InputOf<typeof input>): string {
  return solver.outcome(position) === 'win' ? 'Yes' : 'No';
}
