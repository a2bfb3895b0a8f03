import type { InputOf, Lines } from 'grundy/generators';
import type input from './input.js';

export default function answer({ n }: InputOf<typeof input>): Lines {
  for (let divisor = 2; divisor * divisor <= n; divisor++) if (n % divisor === 0) return `Yes ${divisor}`;
  return 'No';
}
