/** The winning condition shared by misere Nim, which applies it to piles, and the SJ theorem, to Grundy values. */
import { sum } from './nim.js';
import { formatXorEquation } from './xor-equation.js';

export function countAboveOne(values: readonly number[]): number {
  return values.filter((value) => value > 1).length;
}

/** For each value, the only replacement for it that makes the position lost. O(n). */
export function losingReplacements(values: readonly number[]): number[] {
  const total = sum(values);
  const aboveOne = countAboveOne(values);
  return values.map((value) => {
    const othersAboveOne = value > 1 ? aboveOne - 1 : aboveOne;
    return sum([total, value, othersAboveOne > 0 ? 0 : 1]);
  });
}

/** The facts that decide the game. `noun` is what one value is called. */
export function describeMisereFacts(values: readonly number[], noun: string): string {
  if (countAboveOne(values) > 0) return `a ${noun} is above 1 and ${formatXorEquation(values, sum(values))}`;
  const ones = values.filter((value) => value === 1).length;
  return `no ${noun} is above 1 and the number of ones is ${ones % 2 === 0 ? 'even' : 'odd'} (${ones})`;
}
