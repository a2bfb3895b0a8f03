import { explainCases, type InputOf, type Lines } from 'grundy/generators';
import { chomp } from 'grundy/reference';
import type input from './input.js';

export default function answer({ bars }: InputOf<typeof input>): Lines {
  return bars.map(({ rows, columns }) => (chomp.rectangleWins(rows, columns) ? 'Yes' : 'No'));
}

export function explain({ bars }: InputOf<typeof input>): string {
  return explainCases(bars, ({ rows, columns }) =>
    chomp.rectangleWins(rows, columns)
      ? `${rows} x ${columns} is won: either the top-right cell wins, or the reply that beats it can be played first`
      : 'in 1 x 1 the only move takes the bottom-left cell',
  );
}
