/** The shrink pass that lowers one value while a later one compensates for it. */
import type { Choice } from '../format/trace.js';
import { bitLength, isSimplest, abs, simplestOf, valueOf } from './order.js';
import type { Edit } from './redraw.js';
import type { Shrinker, Steps } from './shrinking.js';

/** The second value's replacement, once the first has changed from `before` to `after`. */
type Compensation = (second: Choice, before: bigint, after: bigint) => bigint;

/** These preserve the pair's sum, difference, XOR and product (rounded up). The last maximizes the second value. */
const COMPENSATIONS: readonly Compensation[] = [
  (second, before, after) => valueOf(second) + before - after,
  (second, before, after) => valueOf(second) - before + after,
  (second, before, after) => valueOf(second) ^ before ^ after,
  (second, before, after) => (after === 0n ? 0n : (valueOf(second) * before + after - 1n) / after),
  (second) => BigInt(second.max),
];

function* redistribute(shrinker: Shrinker, indexes: readonly [number, number], compensate: Compensation): Steps {
  const pair = (): (Choice | undefined)[] => indexes.map((at) => shrinker.best.choices[at]);
  const distance = ([first] = pair()): bigint => (first ? abs(valueOf(first) - simplestOf(first)) : 0n);
  const loweredBy = (step: bigint): Edit | undefined => {
    const [first, second] = pair();
    if (!first || !second || step < 1n || step > distance()) return undefined;
    const before = valueOf(first);
    const after = valueOf(first) + (first.value < 0 ? step : -step);
    return {
      values: new Map(
        [first, second].map((choice) => [choice, choice === first ? after : compensate(second, before, after)]),
      ),
    };
  };
  const top = bitLength(distance()) - 1;
  if (!(yield* shrinker.tryEdits([distance(), 1n << BigInt(top), 1n].map(loweredBy)))) return;
  for (let bit = top; bit >= 0; bit--) yield* shrinker.tryEdits([loweredBy(1n << BigInt(bit))]);
}

export function* redistributePairs(shrinker: Shrinker, breadth: number): Steps {
  const isValue = (choice: Choice | undefined): choice is Choice => !!choice && !shrinker.sizeNames.has(choice.name);
  const partners = Math.ceil(Math.sqrt(breadth));
  for (let at = 0, left = partners; left > 0 && at < shrinker.best.choices.length; at++) {
    const { choices } = shrinker.best;
    const first = choices[at];
    if (!isValue(first) || isSimplest(first)) continue;
    left--;
    const later = choices.flatMap((choice, index) => (index > at && isValue(choice) ? index : []));
    const reducible = later.filter((index) => !isSimplest(choices[index] as Choice));
    for (const index of new Set([...later.slice(-1), ...reducible.slice(0, partners), ...later.slice(0, partners)]))
      for (const compensate of COMPENSATIONS) yield* redistribute(shrinker, [at, index], compensate);
  }
}
