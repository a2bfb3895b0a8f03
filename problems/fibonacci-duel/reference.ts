import type { InputOf } from 'grundy/generators';
import { fibonacciNim } from 'grundy/reference';
import type input from './input.js';

export default function answer({ stones }: InputOf<typeof input>): string {
  return fibonacciNim.wins(fibonacciNim.start(stones)) ? 'First' : 'Second';
}

export function explain({ stones }: InputOf<typeof input>): string {
  return fibonacciNim.explain(fibonacciNim.start(stones));
}
