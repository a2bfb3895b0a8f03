import { explainCases, type InputOf, type Lines } from 'grundy/generators';
import { thirtyOne } from 'grundy/reference';
import type input from './input.js';

export default function answer({ cases }: InputOf<typeof input>): Lines {
  return cases.map((position) => {
    const [take] = thirtyOne.winningMoves(position);
    return take === undefined ? 'No' : ['Yes', take];
  });
}

export function explain({ cases }: InputOf<typeof input>): string {
  return explainCases(cases, thirtyOne.explain);
}
