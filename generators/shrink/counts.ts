/** What a value counts. A format does not say, so it is found by lowering the value and seeing what changes. */
import { Sketch } from '../format/choice-source.js';
import { type Choice, type Item, itemsIn, type List } from '../format/trace.js';
import { redraw } from './redraw.js';
import type { Shrinking } from './shrinking.js';

export interface Count {
  readonly choice: Choice;
  readonly value: number;
  /** The lists whose length follows it, each with the number of items for one unit. */
  readonly lists: ReadonlyMap<List, number>;
  /** The values that name one of the things counted, as an edge's ends name vertices. */
  readonly labels: ReadonlySet<Choice>;
  /** The first thing's label: 0 or 1. */
  readonly base: number;
}

const LARGEST_COUNT = 1e7;
const counts = new WeakMap<Choice, Count>();

/** The values that may count something: those that stand beside a list. */
export function possibleCounts({ best, sizeNames }: Shrinking): Choice[] {
  const besideLists = new Set(itemsIn(best.root).flatMap(({ choices, lists }) => (lists.length > 0 ? choices : [])));
  return best.choices.filter(
    (choice) => (besideLists.has(choice) || sizeNames.has(choice.name)) && choice.value <= LARGEST_COUNT,
  );
}

function compareItems(before: Item, after: Item, lists: Map<List, number>, bounded: Set<string>): void {
  before.choices.forEach(({ name, max }, at) => {
    if (max > (after.choices[at]?.max ?? max)) bounded.add(name);
  });
  before.lists.forEach((list, at) => {
    const shorter = after.lists[at] ?? list;
    if (shorter.length < list.length) lists.set(list, list.length - shorter.length);
    shorter.forEach((item, index) => compareItems(list[index] ?? item, item, lists, bounded));
  });
}

/** The later values, up to the next count of the same name, whose bounds move with the count or with their place. */
function labelsOf({ best, sizeNames }: Shrinking, count: Choice, bounded: ReadonlySet<string>): Choice[] {
  const later = best.choices.slice(best.choices.indexOf(count) + 1);
  const end = later.findIndex(({ name }) => name === count.name);
  const scope = later.slice(0, end < 0 ? undefined : end).filter(({ name }) => !sizeNames.has(name));
  const [moving, tooLarge, firstMax] = [new Set(bounded), new Set<string>(), new Map<string, number>()];
  for (const { name, min, max } of scope) {
    if (max > count.value || min < 0) tooLarge.add(name);
    if (!firstMax.has(name)) firstMax.set(name, Number(max));
    else if (firstMax.get(name) !== Number(max)) moving.add(name);
  }
  return scope.filter(({ name }) => moving.has(name) && !tooLarge.has(name));
}

export function countOf(shrinking: Shrinking, choice: Choice): Count {
  const known = counts.get(choice);
  if (known) return known;
  const { definition, best } = shrinking;
  const value = Number(choice.value);
  const [lists, bounded] = [new Map<List, number>(), new Set<string>()];
  const lowered =
    choice.value > choice.min && redraw(definition, best, { values: new Map([[choice, value - 1]]) }, Sketch);
  if (lowered) compareItems(best.root, lowered.root, lists, bounded);
  const labels = lowered ? labelsOf(shrinking, choice, bounded) : [];
  const isFromZero = labels.length > 0 && labels.every(({ max }) => max < value) && labels.some(({ min }) => min < 1);
  const count = { choice, value, lists, labels: new Set(labels), base: isFromZero ? 0 : 1 };
  counts.set(choice, count);
  return count;
}

/** The counts that stand in the same item as this one, itself included. */
export function countsBeside(shrinking: Shrinking, { choice }: Count): Count[] {
  const home = itemsIn(shrinking.best.root).find(({ choices }) => choices.includes(choice));
  return (home?.choices ?? [])
    .slice(0, 8)
    .flatMap((other) => (other.value <= LARGEST_COUNT ? countOf(shrinking, other) : []));
}
