/**
 * Infers which lists and labels depend on a count. A format does not declare this, so the count is lowered by one and
 * the two traces are compared.
 */
import { UncheckedSource } from '../format/choice-source.js';
import { type Choice, type Item, itemsIn, type List } from '../format/trace.js';
import { applyEdit } from './redraw.js';
import type { Shrinker } from './shrinking.js';

export interface Count {
  readonly choice: Choice;
  readonly value: number;
  /** The lists whose length depends on it, each with its number of items per unit of the count. */
  readonly lists: ReadonlyMap<List, number>;
  /** The values that are indexes of the counted things, as an edge's endpoints are of vertices. */
  readonly labels: ReadonlySet<Choice>;
  /** The first label: 0 or 1. */
  readonly base: number;
}

const MAX_COUNT = 1e7;
const countCache = new WeakMap<Choice, Count>();

/** The choices that may be counts: known sizes, and those in an item that also has a list. */
export function findPossibleCounts({ best, sizeNames }: Shrinker): Choice[] {
  const besideLists = new Set(itemsIn(best.root).flatMap(({ choices, lists }) => (lists.length > 0 ? choices : [])));
  return best.choices.filter(
    (choice) => (besideLists.has(choice) || sizeNames.has(choice.name)) && choice.value <= MAX_COUNT,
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

/**
 * Labels are the later values, up to the next count of the same name, whose upper bound depends on the count or on
 * their position.
 */
function findLabels({ best, sizeNames }: Shrinker, count: Choice, bounded: ReadonlySet<string>): Choice[] {
  const later = best.choices.slice(best.choices.indexOf(count) + 1);
  const end = later.findIndex(({ name }) => name === count.name);
  const scope = later.slice(0, end < 0 ? undefined : end).filter(({ name }) => !sizeNames.has(name));
  const moving = new Set(bounded);
  const tooLarge = new Set<string>();
  const firstMax = new Map<string, number>();
  for (const { name, min, max } of scope) {
    if (max > count.value || min < 0) tooLarge.add(name);
    if (!firstMax.has(name)) firstMax.set(name, Number(max));
    else if (firstMax.get(name) !== Number(max)) moving.add(name);
  }
  return scope.filter(({ name }) => moving.has(name) && !tooLarge.has(name));
}

export function analyzeCount(shrinker: Shrinker, choice: Choice): Count {
  const known = countCache.get(choice);
  if (known) return known;
  const { definition, best } = shrinker;
  const value = Number(choice.value);
  const lists = new Map<List, number>();
  const bounded = new Set<string>();
  const lowered =
    choice.value > choice.min &&
    applyEdit(definition, best, { values: new Map([[choice, value - 1]]) }, UncheckedSource);
  if (lowered) compareItems(best.root, lowered.root, lists, bounded);
  const labels = lowered ? findLabels(shrinker, choice, bounded) : [];
  const isFromZero = labels.length > 0 && labels.every(({ max }) => max < value) && labels.some(({ min }) => min < 1);
  const count = { choice, value, lists, labels: new Set(labels), base: isFromZero ? 0 : 1 };
  countCache.set(choice, count);
  return count;
}

/** The counts in the same item as this one, itself included. */
export function findSiblingCounts(shrinker: Shrinker, { choice }: Count): Count[] {
  const parent = itemsIn(shrinker.best.root).find(({ choices }) => choices.includes(choice));
  return (parent?.choices ?? [])
    .slice(0, 8)
    .flatMap((other) => (other.value <= MAX_COUNT ? analyzeCount(shrinker, other) : []));
}
