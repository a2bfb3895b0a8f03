/** The pass that lowers one value, or all the values that equal it. */
import type { Choice } from '../format/trace.js';
import { bitLength, isSimplest, magnitude, valueOf } from './order.js';
import { setting, type Shrinking, type Steps } from './shrinking.js';

const FEW = 4n;
const SMALL_STEPS = 10n;

/** Values at which programs start to fail, in rising order. */
function* landmarks(below: bigint, isThorough: boolean): Generator<bigint> {
  for (let value = 0n; value < (isThorough ? 4n * FEW : FEW) && value < below; value++) yield value;
  for (let power = FEW; isThorough && power <= below; power *= 2n) yield* [power - 1n, power, power + 1n];
}

function* descend(shrinking: Shrinking, places: readonly number[], isThorough: boolean): Steps {
  const choices = (): Choice[] => places.flatMap((at) => shrinking.best.choices[at] ?? []);
  const value = (): bigint => choices().map(valueOf)[0] ?? 0n;
  const size = (): bigint => magnitude(value());
  function* tryEach(sizes: Iterable<bigint>): Steps<boolean> {
    for (const next of sizes) {
      const signed = value() < 0n ? -next : next;
      if (next >= 0n && next < size() && (yield* shrinking.first([setting(choices(), () => signed)]))) return true;
    }
    return false;
  }
  if (value() < 0n) yield* shrinking.first([setting(choices(), size)]);
  yield* tryEach(landmarks(size(), isThorough));
  while (yield* tryEach([size() >> 8n, size() / 10n, size() / 3n, size() / 2n]));
  const steps = Array.from({ length: Number(isThorough ? SMALL_STEPS : 2n) }, (_, step) => size() - BigInt(step + 1));
  if (!(yield* tryEach(steps)) && !isThorough) return;
  // This is a binary search where all above a threshold fail, and it keeps the low bits where those matter.
  for (let bit = bitLength(size()) - 1; bit >= 0; bit--) yield* tryEach([size() - (1n << BigInt(bit))]);
  if (value() > 0n) yield* shrinking.first([setting(choices(), () => 1n - value())]);
}

export function* lowerValues(shrinking: Shrinking, breadth: number): Steps {
  const isThorough = breadth > 4;
  const seen = new Set<bigint>();
  for (let at = 0, left = breadth, choice; left > 0 && (choice = shrinking.best.choices[at]); at++) {
    if (isSimplest(choice)) continue;
    left--;
    const value = valueOf(choice);
    const isTwin = (other: Choice): boolean => !shrinking.sizeNames.has(other.name) && valueOf(other) === value;
    const twins = seen.has(value) ? [] : shrinking.best.choices.flatMap((other, place) => (isTwin(other) ? place : []));
    if (twins.length > 1 && twins.includes(at)) {
      seen.add(value);
      yield* descend(shrinking, twins, isThorough);
    }
    yield* descend(shrinking, [at], isThorough);
  }
}
