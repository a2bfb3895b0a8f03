/** What misere Nim and the SJ theorem share: the first applies it to piles, the second to Grundy values. */
import { sum } from './nim.js';
import { xorEquation } from './xor-equation.js';

export function countAboveOne(values: readonly number[]): number {
  return values.filter((value) => value > 1).length;
}

/** For each value, the only one that makes the position lost when it is put in that one's place. O(n). */
export function losingReplacements(values: readonly number[]): number[] {
  const total = sum(values);
  const aboveOne = countAboveOne(values);
  return values.map((value) => {
    const othersAboveOne = value > 1 ? aboveOne - 1 : aboveOne;
    return sum([total, value, othersAboveOne > 0 ? 0 : 1]);
  });
}

/** The facts that decide the game. `noun` is what one value is called. */
export function decidingFacts(values: readonly number[], noun: string): string {
  if (countAboveOne(values) > 0) return `a ${noun} is above 1 and ${xorEquation(values, sum(values))}`;
  const ones = values.filter((value) => value === 1).length;
  return `no ${noun} is above 1 and the number of ones is ${ones % 2 === 0 ? 'even' : 'odd'} (${ones})`;
}
