/** The pass that lowers one value while a later one makes up for it. */
import type { Choice } from '../format/trace.js';
import { bitLength, isSimplest, magnitude, simplestOf, valueOf } from './order.js';
import type { Edit } from './redraw.js';
import type { Shrinking, Steps } from './shrinking.js';

/** The second value, once the first has gone from `before` to `after`. */
type Answer = (second: Choice, before: bigint, after: bigint) => bigint;

const ANSWERS: readonly Answer[] = [
  (second, before, after) => valueOf(second) + before - after,
  (second, before, after) => valueOf(second) - before + after,
  (second, before, after) => valueOf(second) ^ before ^ after,
  (second, before, after) => (after === 0n ? 0n : (valueOf(second) * before + after - 1n) / after),
  (second) => BigInt(second.max),
];

function* tradeOff(shrinking: Shrinking, places: readonly [number, number], answer: Answer): Steps {
  const pair = (): (Choice | undefined)[] => places.map((at) => shrinking.best.choices[at]);
  const distance = ([first] = pair()): bigint => (first ? magnitude(valueOf(first) - simplestOf(first)) : 0n);
  const loweredBy = (step: bigint): Edit | undefined => {
    const [first, second] = pair();
    if (!first || !second || step < 1n || step > distance()) return undefined;
    const [before, after] = [valueOf(first), valueOf(first) + (first.value < 0 ? step : -step)];
    return {
      values: new Map(
        [first, second].map((choice) => [choice, choice === first ? after : answer(second, before, after)]),
      ),
    };
  };
  const top = bitLength(distance()) - 1;
  if (!(yield* shrinking.first([distance(), 1n << BigInt(top), 1n].map(loweredBy)))) return;
  for (let bit = top; bit >= 0; bit--) yield* shrinking.first([loweredBy(1n << BigInt(bit))]);
}

export function* tradePairs(shrinking: Shrinking, breadth: number): Steps {
  const isValue = (choice: Choice | undefined): choice is Choice => !!choice && !shrinking.sizeNames.has(choice.name);
  const partners = Math.ceil(Math.sqrt(breadth));
  for (let at = 0, left = partners; left > 0 && at < shrinking.best.choices.length; at++) {
    const { choices } = shrinking.best;
    const first = choices[at];
    if (!isValue(first) || isSimplest(first)) continue;
    left--;
    const later = choices.flatMap((choice, place) => (place > at && isValue(choice) ? place : []));
    const unsettled = later.filter((place) => !isSimplest(choices[place] as Choice));
    for (const place of new Set([...later.slice(-1), ...unsettled.slice(0, partners), ...later.slice(0, partners)]))
      for (const answer of ANSWERS) yield* tradeOff(shrinking, [at, place], answer);
  }
}
