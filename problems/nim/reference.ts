import type { InputOf } from 'grundy/generators';
import { nim } from 'grundy/reference';
import type input from './input.js';

export default function answer({ piles }: InputOf<typeof input>): string {
  return nim.wins(piles) ? 'Yes' : 'No';
}

export function explain({ piles }: InputOf<typeof input>): string {
  return nim.explain(piles);
}
