import { explainCases, type InputOf, type Lines } from 'grundy/generators';
import { fibonacciNim } from 'grundy/reference';
import type input from './input.js';

export default function answer({ piles }: InputOf<typeof input>): Lines {
  return piles.map((stones) => {
    const [take] = fibonacciNim.winningMoves(fibonacciNim.start(stones));
    return take === undefined ? 'No' : ['Yes', take];
  });
}

export function explain({ piles }: InputOf<typeof input>): string {
  return explainCases(piles.map(fibonacciNim.start), fibonacciNim.explain);
}
