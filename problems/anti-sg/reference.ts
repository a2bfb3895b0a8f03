import type { InputOf } from 'grundy/generators';
import { antiSg } from 'grundy/reference';
import type input from './input.js';

export default function answer(position: InputOf<typeof input>): string {
  return antiSg.wins(position) ? 'Yes' : 'No';
}

export function explain(position: InputOf<typeof input>): string {
  return antiSg.explain(position);
}
