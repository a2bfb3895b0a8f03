import type { InputOf } from 'grundy/generators';
import { nim } from 'grundy/reference';
import type input from './input.js';

export default function answer({ piles }: InputOf<typeof input>): string {
  const [move] = nim.winningMoves(piles);
  return move ? `Yes ${move.pile + 1} ${move.take}` : 'No';
}

export function explain({ piles }: InputOf<typeof input>): string {
  return nim.explain(piles);
}
