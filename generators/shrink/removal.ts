/** Edits that take items out together with their count, and keep what refers to the rest in step. */
import { Components } from '../base/disjoint-sets.js';
import type { Integer } from '../format/source.js';
import { type Choice, choicesIn, type Item, type List } from '../format/trace.js';
import type { Count } from './counts.js';
import type { Edit } from './redraw.js';

/** The units `from` up to but not including `to`, of those that a count counts. */
export interface Span {
  readonly from: number;
  readonly to: number;
}

/** Where a unit starts in a list. A list that is short of its count, as a tree's n - 1 parents are, lacks its first. */
export function placeIn(list: List, count: Count, unit: number): number {
  return Math.max(0, list.length - (count.value - unit) * (count.lists.get(list) ?? 1));
}

export function itemsOf(list: List, count: Count, { from, to }: Span): Item[] {
  return list.slice(placeIn(list, count, from), placeIn(list, count, to));
}

export function removal(count: Count, { from, to }: Span): Required<Edit> {
  const without = (list: List): List => [
    ...list.slice(0, placeIn(list, count, from)),
    ...list.slice(placeIn(list, count, to)),
  ];
  return {
    values: new Map([[count.choice, count.value - (to - from)]]),
    lists: new Map(Array.from(count.lists.keys(), (list) => [list, without(list)])),
  };
}

function labelsIn(item: Item, { labels }: Count): number[] {
  return choicesIn(item).flatMap((choice) => (labels.has(choice) ? Number(choice.value) : []));
}

/** The labels in `gone` go, each to its heir if it has one, and the rest close up. `beside` is an edit made with it. */
export function renumbering(
  owner: Count,
  gone: ReadonlySet<number>,
  beside: Edit = {},
  heirs = new Components(),
): Edit {
  const places = [0];
  for (let label = 0; label < owner.value + 1; label++) places.push((places[label] ?? 0) + Number(!gone.has(label)));
  const values = new Map<Choice, Integer>(beside.values).set(owner.choice, owner.value - gone.size);
  for (const choice of owner.labels) values.set(choice, places[heirs.leaderOf(Number(choice.value))] ?? 0);
  const lists = new Map(beside.lists);
  for (const list of owner.lists.keys()) {
    const first = owner.value + owner.base - list.length;
    const kept = (): List => list.filter((_, index) => !gone.has(first + index));
    if (!lists.has(list)) lists.set(list, kept());
  }
  return { values, lists };
}

/** Items that each name several things, such as edges: what they tied together becomes one. */
function contraction(owner: Count, count: Count, span: Span, list: List): Edit {
  const heirs = new Components();
  for (const [first = 0, ...others] of itemsOf(list, count, span).map((item) => labelsIn(item, owner)))
    for (const other of others) heirs.join(first, other);
  const { values, lists } = removal(count, span);
  const beside = { values, lists: owner === count ? new Map([[list, lists.get(list) ?? []]]) : lists };
  return renumbering(owner, new Set(heirs.followers()), beside, heirs);
}

/** The units' own numbers go. What named one of them now names what it pointed to, as in a list of parents. */
function removalOfPlaces(count: Count, span: Span): Edit {
  const gone = new Set(Array.from({ length: span.to - span.from }, (_, step) => count.base + span.from + step));
  const heirs = new Components();
  for (const list of count.lists.keys()) {
    itemsOf(list, count, span).forEach((item, step, items) => {
      const [[parent], own] = [labelsIn(item, count), count.base + span.to - items.length + step];
      if (parent !== undefined && parent < own) heirs.join(parent, own);
    });
  }
  return renumbering(count, gone, removal(count, span), heirs);
}

/** The ways to take a span out of an input whose values refer to one another. */
export function* renumberedRemovals(count: Count, span: Span, owners: readonly Count[]): Generator<Edit> {
  for (const list of count.lists.keys()) {
    const items = itemsOf(list, count, span);
    for (const owner of owners) {
      const width = items[0] ? labelsIn(items[0], owner).length : 0;
      if (width > 1) yield contraction(owner, count, span, list);
      if (width === 1 && owner === count)
        yield renumbering(count, new Set(items.flatMap((item) => labelsIn(item, count))), removal(count, span));
    }
  }
  if (count.labels.size > 0) yield removalOfPlaces(count, span);
}

/** Labels go together with every item that names them, as vertices do with their edges. */
export function removalWithMentions(owner: Count, gone: ReadonlySet<number>, others: readonly Count[]): Edit {
  const [values, lists] = [new Map<Choice, Integer>(), new Map<List, List>()];
  for (const count of others) {
    for (const list of count.lists.keys()) {
      const kept = list.filter((item) => !labelsIn(item, owner).some((label) => gone.has(label)));
      if (kept.length === list.length) continue;
      lists.set(list, kept);
      values.set(count.choice, count.value - (list.length - kept.length));
    }
  }
  return renumbering(owner, gone, { values, lists });
}
