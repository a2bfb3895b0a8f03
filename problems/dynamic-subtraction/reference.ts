import { explainCases, type InputOf, type Lines } from 'grundy/generators';
import { dynamicSubtraction } from 'grundy/reference';
import type input from './input.js';

export default function answer({ piles }: InputOf<typeof input>): Lines {
  return piles.map((stones) => {
    const [take] = dynamicSubtraction.winningMoves(dynamicSubtraction.start(stones));
    return take === undefined ? 'No' : ['Yes', take];
  });
}

export function explain({ piles }: InputOf<typeof input>): string {
  return explainCases(piles.map(dynamicSubtraction.start), dynamicSubtraction.explain);
}
