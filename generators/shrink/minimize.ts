/** The shrink pass that minimizes one value at a time, or all the duplicates of a value together. */
import type { Choice } from '../format/trace.js';
import { bitLength, isSimplest, abs, valueOf } from './order.js';
import { setValues, type Shrinker, type Steps } from './shrinking.js';

const SMALL_VALUES = 4n;
const SMALL_STEPS = 10n;

/** Values at which programs often start to fail: the smallest ones, then those around powers of two. */
function* boundaryValues(below: bigint, isThorough: boolean): Generator<bigint> {
  for (let value = 0n; value < (isThorough ? 4n * SMALL_VALUES : SMALL_VALUES) && value < below; value++) yield value;
  for (let power = SMALL_VALUES; isThorough && power <= below; power *= 2n) yield* [power - 1n, power, power + 1n];
}

function* minimizeAt(shrinker: Shrinker, indexes: readonly number[], isThorough: boolean): Steps {
  const choices = (): Choice[] => indexes.flatMap((at) => shrinker.best.choices[at] ?? []);
  const value = (): bigint => choices().map(valueOf)[0] ?? 0n;
  const size = (): bigint => abs(value());
  function* tryEach(sizes: Iterable<bigint>): Steps<boolean> {
    for (const next of sizes) {
      const signed = value() < 0n ? -next : next;
      if (next >= 0n && next < size() && (yield* shrinker.tryEdits([setValues(choices(), () => signed)]))) return true;
    }
    return false;
  }
  if (value() < 0n) yield* shrinker.tryEdits([setValues(choices(), size)]);
  yield* tryEach(boundaryValues(size(), isThorough));
  while (yield* tryEach([size() >> 8n, size() / 10n, size() / 3n, size() / 2n]));
  const steps = Array.from({ length: Number(isThorough ? SMALL_STEPS : 2n) }, (_, step) => size() - BigInt(step + 1));
  if (!(yield* tryEach(steps)) && !isThorough) return;
  // Acts as a binary search if every value above a threshold fails, and preserves the low bits if those matter.
  for (let bit = bitLength(size()) - 1; bit >= 0; bit--) yield* tryEach([size() - (1n << BigInt(bit))]);
  if (value() > 0n) yield* shrinker.tryEdits([setValues(choices(), () => 1n - value())]);
}

export function* minimizeValues(shrinker: Shrinker, breadth: number): Steps {
  const isThorough = breadth > 4;
  const seen = new Set<bigint>();
  for (let at = 0, left = breadth, choice; left > 0 && (choice = shrinker.best.choices[at]); at++) {
    if (isSimplest(choice)) continue;
    left--;
    const value = valueOf(choice);
    const isDuplicate = (other: Choice): boolean => !shrinker.sizeNames.has(other.name) && valueOf(other) === value;
    const duplicates = seen.has(value)
      ? []
      : shrinker.best.choices.flatMap((other, index) => (isDuplicate(other) ? index : []));
    if (duplicates.length > 1 && duplicates.includes(at)) {
      seen.add(value);
      yield* minimizeAt(shrinker, duplicates, isThorough);
    }
    yield* minimizeAt(shrinker, [at], isThorough);
  }
}
