import type { InputOf, Lines } from 'grundy/generators';
import type input from './input.js';

export default function answer({ values }: InputOf<typeof input>): Lines {
  return values.reduce((sum, value) => sum + value, 0);
}
