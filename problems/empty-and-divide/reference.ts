import { explainCases, type InputOf, type Lines } from 'grundy/generators';
import { emptyAndDivide } from 'grundy/reference';
import type input from './input.js';

export default function answer({ cases }: InputOf<typeof input>): Lines {
  return cases.map((piles) => {
    const [move] = emptyAndDivide.winningMoves(piles);
    return move ? ['Yes', ...move] : 'No';
  });
}

export function explain({ cases }: InputOf<typeof input>): string {
  return explainCases(cases, emptyAndDivide.explain);
}
