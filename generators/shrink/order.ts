/** The shortlex order that defines which of two inputs is smaller. */
import { clamp } from '../format/choice-source.js';
import type { Integer } from '../format/source.js';
import type { Choice } from '../format/trace.js';

export function abs(value: bigint): bigint {
  return value < 0n ? -value : value;
}

export function bitLength(value: bigint): number {
  return value === 0n ? 0 : abs(value).toString(2).length;
}

export function valueOf({ value }: Choice): bigint {
  return BigInt(value);
}

/** The allowed value nearest to 0. */
export function simplestOf({ min, max }: Choice): bigint {
  return BigInt(clamp(0, min, max));
}

export function isSimplest({ min, max, value }: Choice): boolean {
  return value > 0 ? value <= min : value < 0 ? value >= max : true;
}

/** The order 0, 1, -1, 2, -2, ... */
export function compareValues(a: Integer, b: Integer): number {
  const first = a < 0 ? -a : a;
  const second = b < 0 ? -b : b;
  if (first < second) return -1;
  return first > second ? 1 : Number(a < b) - Number(a > b);
}

/** Smaller means fewer values, then smaller values from left to right. */
export function compareChoices(a: readonly Choice[], b: readonly Choice[]): number {
  let order = a.length - b.length;
  for (let at = 0; order === 0 && at < a.length; at++) order = compareValues(a[at]?.value ?? 0, b[at]?.value ?? 0);
  return order;
}
