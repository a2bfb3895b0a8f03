import type { InputOf, Lines } from 'grundy/generators';
import type input from './input.js';

export default function answer({ values }: InputOf<typeof input>): Lines {
  const counts = new Map<number, number>();
  let pairs = 0;
  for (const value of values) {
    const earlier = counts.get(value) ?? 0;
    pairs += earlier;
    counts.set(value, earlier + 1);
  }
  return pairs;
}
