import type { Lines } from 'grundy/generators';
import { thirtyOne } from 'grundy/reference';

export function casesOf(positions: readonly thirtyOne.Position[]): Lines {
  return [positions.length, ...positions.map(({ stones, uses }) => [stones, ...uses])];
}

/** How many stones all the uses take together. */
export function totalOf(uses: readonly number[]): number {
  return thirtyOne.AMOUNTS.reduce((total, amount) => total + amount * (uses[amount - 1] ?? 0), 0);
}
