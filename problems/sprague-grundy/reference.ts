import type { InputOf } from 'grundy/generators';
import { spragueGrundy } from 'grundy/reference';
import type input from './input.js';

export default function answer(position: InputOf<typeof input>): string {
  return spragueGrundy.wins(position) ? 'Yes' : 'No';
}

export function explain(position: InputOf<typeof input>): string {
  return spragueGrundy.explain(position);
}
