import { explainCases, type InputOf, type Lines } from 'grundy/generators';
import { chomp } from 'grundy/reference';
import type input from './input.js';

export default function answer({ shapes }: InputOf<typeof input>): Lines {
  return shapes.map((widths) => {
    const [move] = chomp.winningMoves(widths);
    return move ? ['Yes', move.row + 1, move.column + 1] : 'No';
  });
}

export function explain({ shapes }: InputOf<typeof input>): string {
  return explainCases(shapes, chomp.explain);
}
