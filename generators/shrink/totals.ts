/** Preserves a sum or an XOR while values are deleted or simplified, since a failure often depends on one. */
import type { Choice } from '../format/trace.js';
import { valueOf } from './order.js';

/** A way to combine values. `undo` is the inverse of `add`. */
export interface Total {
  readonly add: (a: bigint, b: bigint) => bigint;
  readonly undo: (a: bigint, b: bigint) => bigint;
}

export const TOTALS: readonly Total[] = [
  { add: (a, b) => a ^ b, undo: (a, b) => a ^ b },
  { add: (a, b) => a + b, undo: (a, b) => a - b },
];

/**
 * Finds the first recipient that stays within its bounds after absorbing what the total loses when each of `lost`
 * becomes `remainderOf` it. Returns that choice and its new value.
 */
export function findCompensation(
  { add, undo }: Total,
  lost: readonly Choice[],
  remainderOf: (choice: Choice) => bigint,
  recipients: readonly Choice[],
): [Choice, bigint] | undefined {
  const difference = lost.reduce((total, choice) => undo(add(total, valueOf(choice)), remainderOf(choice)), 0n);
  for (const recipient of difference === 0n ? [] : recipients) {
    const value = add(valueOf(recipient), difference);
    if (value >= recipient.min && value <= recipient.max) return [recipient, value];
  }
  return undefined;
}
