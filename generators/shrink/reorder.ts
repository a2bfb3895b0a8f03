/** Shrink passes that move smaller values to the front, by permuting items, values, or the labels of a graph. */
import { type Choice, choicesIn, itemsIn, type List } from '../format/trace.js';
import { type Count, analyzeCount, findPossibleCounts } from './counts.js';
import { compareChoices, compareValues, valueOf } from './order.js';
import type { Edit } from './redraw.js';
import { setValues, type Shrinker, type Steps } from './shrinking.js';

const MAX_PERMUTED_LENGTH = 24;

function sortItems(list: List): List {
  const keyed = list.map((item) => ({ item, key: choicesIn(item) }));
  return keyed.sort((a, b) => compareChoices(a.key, b.key)).map(({ item }) => item);
}

function listsOf({ best }: Shrinker): List[] {
  return itemsIn(best.root).flatMap(({ lists }) => lists.filter(({ length }) => length > 1));
}

/** With the smallest cases first, dropping from the end leaves the smallest that fails. */
export function* sortLists(shrinker: Shrinker, breadth: number): Steps {
  for (let index = 0, list; index < breadth && (list = listsOf(shrinker)[index]); index++) {
    yield* shrinker.tryEdits(
      [sortItems(list), list.toReversed()].map((order) => ({ lists: new Map([[list, order]]) })),
    );
  }
}

function* pairsBelow(count: number): Generator<[number, number]> {
  for (let a = 0; a < count && count <= MAX_PERMUTED_LENGTH; a++) for (let b = count - 1; b > a; b--) yield [a, b];
}

function swap<Value>(values: readonly Value[], a: number, b: number): Value[] {
  return values.with(a, values[b] as Value).with(b, values[a] as Value);
}

/** Renumbers the labels so that `order` becomes ascending, and permutes the lists that they index to match. */
function relabel({ labels, lists, value, base }: Count, order: readonly number[]): Edit {
  const newLabels = new Map(order.map((label, index) => [label, BigInt(base + index)]));
  const owned = [...lists.keys()].filter((list) => list.length === value);
  return {
    ...setValues([...labels], (choice) => newLabels.get(Number(choice.value)) ?? valueOf(choice)),
    lists: new Map(owned.map((list) => [list, order.flatMap((label) => list[label - base] ?? [])])),
  };
}

function* relabellings(count: Count): Generator<Edit> {
  const all = Array.from({ length: count.value }, (_, index) => count.base + index);
  const byFirstUse = [...new Set([...Array.from(count.labels, ({ value }) => Number(value)), ...all])];
  for (const order of [byFirstUse, ...Array.from(pairsBelow(all.length), ([a, b]) => swap(all, a, b))])
    yield relabel(count, order);
}

function* rearrangements(shrinker: Shrinker): Generator<Edit> {
  const counts = findPossibleCounts(shrinker)
    .slice(0, 8)
    .map((choice) => analyzeCount(shrinker, choice));
  for (const count of counts) if (count.labels.size > 0) yield* relabellings(count);
  for (const list of listsOf(shrinker).slice(0, MAX_PERMUTED_LENGTH)) {
    const parallel = [...(counts.find(({ lists }) => lists.has(list))?.lists.keys() ?? [])].filter(
      ({ length }) => length === list.length,
    );
    for (const [a, b] of pairsBelow(list.length)) {
      yield { lists: new Map([[list, swap(list, a, b)]]) };
      if (parallel.length > 1) yield { lists: new Map(parallel.map((other) => [other, swap(other, a, b)])) };
    }
  }
  const { values } = shrinker;
  for (const [first, second] of pairsBelow(values.length)) {
    const pair = [values[first], values[second]] as [Choice, Choice];
    const [a, b] = pair.map(valueOf) as [bigint, bigint];
    if (compareValues(a, b) <= 0) continue;
    const exchange = (choice: Choice): bigint =>
      valueOf(choice) === a ? b : valueOf(choice) === b ? a : valueOf(choice);
    yield* [setValues(pair, exchange), setValues(values, exchange)];
  }
}

export function* rearrange(shrinker: Shrinker): Steps {
  while (yield* shrinker.tryEdits(rearrangements(shrinker)));
}
