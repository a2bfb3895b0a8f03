import { explainCases, type InputOf, type Lines } from 'grundy/generators';
import { sos } from 'grundy/reference';
import type input from './input.js';

export const WINNER = { win: 'First', loss: 'Second', draw: 'Draw' };

export default function answer({ lengths }: InputOf<typeof input>): Lines {
  return lengths.map((cells) => WINNER[sos.outcome(cells)]);
}

export function explain({ lengths }: InputOf<typeof input>): string {
  return explainCases(lengths, sos.explain);
}
