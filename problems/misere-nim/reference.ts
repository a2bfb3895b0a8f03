import type { InputOf } from 'grundy/generators';
import { misereNim } from 'grundy/reference';
import type input from './input.js';

export default function answer({ piles }: InputOf<typeof input>): string {
  return misereNim.wins(piles) ? 'Yes' : 'No';
}

export function explain({ piles }: InputOf<typeof input>): string {
  return misereNim.explain(piles);
}
