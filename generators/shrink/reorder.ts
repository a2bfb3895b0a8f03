/** Passes that bring smaller things to the front: items, values, and the labels of a tree or a graph. */
import { type Choice, choicesIn, itemsIn, type List } from '../format/trace.js';
import { type Count, countOf, possibleCounts } from './counts.js';
import { compareChoices, compareValues, valueOf } from './order.js';
import type { Edit } from './redraw.js';
import { setting, type Shrinking, type Steps } from './shrinking.js';

const LONGEST_SHUFFLED = 24;

function sorted(list: List): List {
  const keyed = list.map((item) => ({ item, key: choicesIn(item) }));
  return keyed.sort((a, b) => compareChoices(a.key, b.key)).map(({ item }) => item);
}

function listsOf({ best }: Shrinking): List[] {
  return itemsIn(best.root).flatMap(({ lists }) => lists.filter(({ length }) => length > 1));
}

/** With the smallest cases first, dropping from the end leaves the smallest that fails. */
export function* sortLists(shrinking: Shrinking, breadth: number): Steps {
  for (let index = 0, list; index < breadth && (list = listsOf(shrinking)[index]); index++) {
    yield* shrinking.first([sorted(list), list.toReversed()].map((order) => ({ lists: new Map([[list, order]]) })));
  }
}

function* pairsBelow(count: number): Generator<[number, number]> {
  for (let a = 0; a < count && count <= LONGEST_SHUFFLED; a++) for (let b = count - 1; b > a; b--) yield [a, b];
}

function swapped<Thing>(things: readonly Thing[], a: number, b: number): Thing[] {
  return things.with(a, things[b] as Thing).with(b, things[a] as Thing);
}

/** Gives the counted things new labels, in this order of their old ones. What each holds moves with it. */
function relabelling({ labels, lists, value, base }: Count, order: readonly number[]): Edit {
  const places = new Map(order.map((label, place) => [label, BigInt(base + place)]));
  const owned = [...lists.keys()].filter((list) => list.length === value);
  return {
    ...setting([...labels], (choice) => places.get(Number(choice.value)) ?? valueOf(choice)),
    lists: new Map(owned.map((list) => [list, order.flatMap((label) => list[label - base] ?? [])])),
  };
}

function* relabellings(count: Count): Generator<Edit> {
  const all = Array.from({ length: count.value }, (_, place) => count.base + place);
  const byFirstUse = [...new Set([...Array.from(count.labels, ({ value }) => Number(value)), ...all])];
  for (const order of [byFirstUse, ...Array.from(pairsBelow(all.length), ([a, b]) => swapped(all, a, b))])
    yield relabelling(count, order);
}

function* rearrangements(shrinking: Shrinking): Generator<Edit> {
  const counts = possibleCounts(shrinking)
    .slice(0, 8)
    .map((choice) => countOf(shrinking, choice));
  for (const count of counts) if (count.labels.size > 0) yield* relabellings(count);
  for (const list of listsOf(shrinking).slice(0, LONGEST_SHUFFLED)) {
    const parallel = [...(counts.find(({ lists }) => lists.has(list))?.lists.keys() ?? [])].filter(
      ({ length }) => length === list.length,
    );
    for (const [a, b] of pairsBelow(list.length)) {
      yield { lists: new Map([[list, swapped(list, a, b)]]) };
      if (parallel.length > 1) yield { lists: new Map(parallel.map((other) => [other, swapped(other, a, b)])) };
    }
  }
  const { values } = shrinking;
  for (const [first, second] of pairsBelow(values.length)) {
    const pair = [values[first], values[second]] as [Choice, Choice];
    const [a, b] = pair.map(valueOf) as [bigint, bigint];
    if (compareValues(a, b) <= 0) continue;
    const exchange = (choice: Choice): bigint =>
      valueOf(choice) === a ? b : valueOf(choice) === b ? a : valueOf(choice);
    yield* [setting(pair, exchange), setting(values, exchange)];
  }
}

export function* rearrange(shrinking: Shrinking): Steps {
  while (yield* shrinking.first(rearrangements(shrinking)));
}
