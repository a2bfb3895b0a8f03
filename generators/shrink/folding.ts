import type { Choice } from '../format/trace.js';
import { valueOf } from './order.js';

/** Totals that a failure may depend on. `undo` takes a value out of one. */
export interface Total {
  readonly add: (a: bigint, b: bigint) => bigint;
  readonly undo: (a: bigint, b: bigint) => bigint;
}

export const TOTALS: readonly Total[] = [
  { add: (a, b) => a ^ b, undo: (a, b) => a ^ b },
  { add: (a, b) => a + b, undo: (a, b) => a - b },
];

/** The first heir that can take over what `lost` adds to the total, with its new value. */
export function inheritance(
  { add, undo }: Total,
  lost: readonly Choice[],
  remainderOf: (choice: Choice) => bigint,
  heirs: readonly Choice[],
): [Choice, bigint] | undefined {
  const share = lost.reduce((total, choice) => undo(add(total, valueOf(choice)), remainderOf(choice)), 0n);
  for (const heir of share === 0n ? [] : heirs) {
    const value = add(valueOf(heir), share);
    if (value >= heir.min && value <= heir.max) return [heir, value];
  }
  return undefined;
}
