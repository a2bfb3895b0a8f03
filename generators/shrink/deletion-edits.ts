/** Builds the edits that delete items, lower their count, and renumber the labels that refer to the remaining ones. */
import { DisjointSets } from '../base/disjoint-sets.js';
import type { Integer } from '../format/source.js';
import { type Choice, choicesIn, type Item, type List } from '../format/trace.js';
import type { Count } from './counts.js';
import type { Edit } from './redraw.js';

/** A half-open range of the units that a count counts. */
export interface Span {
  readonly from: number;
  readonly to: number;
}

/**
 * The index at which a unit starts in a list. A list that is shorter than its count, such as a tree's n - 1 parents, is
 * taken to lack its first units.
 */
export function indexOfUnit(list: List, count: Count, unit: number): number {
  return Math.max(0, list.length - (count.value - unit) * (count.lists.get(list) ?? 1));
}

export function itemsOf(list: List, count: Count, { from, to }: Span): Item[] {
  return list.slice(indexOfUnit(list, count, from), indexOfUnit(list, count, to));
}

export function deleteSpan(count: Count, { from, to }: Span): Required<Edit> {
  const without = (list: List): List => [
    ...list.slice(0, indexOfUnit(list, count, from)),
    ...list.slice(indexOfUnit(list, count, to)),
  ];
  return {
    values: new Map([[count.choice, count.value - (to - from)]]),
    lists: new Map(Array.from(count.lists.keys(), (list) => [list, without(list)])),
  };
}

function labelsIn(item: Item, { labels }: Count): number[] {
  return choicesIn(item).flatMap((choice) => (labels.has(choice) ? Number(choice.value) : []));
}

/**
 * Deletes the labels in `deleted`, and renumbers the rest without gaps. A reference to a deleted label goes to its root
 * in `merged`. The result includes `baseEdit`.
 */
export function renumberLabels(
  owner: Count,
  deleted: ReadonlySet<number>,
  baseEdit: Edit = {},
  merged = new DisjointSets(),
): Edit {
  const newLabels = [0];
  for (let label = 0; label < owner.value + 1; label++)
    newLabels.push((newLabels[label] ?? 0) + Number(!deleted.has(label)));
  const values = new Map<Choice, Integer>(baseEdit.values).set(owner.choice, owner.value - deleted.size);
  for (const choice of owner.labels) values.set(choice, newLabels[merged.find(Number(choice.value))] ?? 0);
  const lists = new Map(baseEdit.lists);
  for (const list of owner.lists.keys()) {
    const first = owner.value + owner.base - list.length;
    const kept = (): List => list.filter((_, index) => !deleted.has(first + index));
    if (!lists.has(list)) lists.set(list, kept());
  }
  return { values, lists };
}

/** Edge contraction: deletes items that hold several labels, and merges the labels of each. */
function contractEdges(owner: Count, count: Count, span: Span, list: List): Edit {
  const merged = new DisjointSets();
  for (const [first = 0, ...others] of itemsOf(list, count, span).map((item) => labelsIn(item, owner)))
    for (const other of others) merged.union(first, other);
  const { values, lists } = deleteSpan(count, span);
  const baseEdit = { values, lists: owner === count ? new Map([[list, lists.get(list) ?? []]]) : lists };
  return renumberLabels(owner, new Set(merged.nonRoots()), baseEdit, merged);
}

/** Deletes the units' own labels. A reference to one is redirected to its parent, as in a list of parents. */
function deleteAndReparent(count: Count, span: Span): Edit {
  const deleted = new Set(Array.from({ length: span.to - span.from }, (_, step) => count.base + span.from + step));
  const merged = new DisjointSets();
  for (const list of count.lists.keys()) {
    itemsOf(list, count, span).forEach((item, step, items) => {
      const [parent] = labelsIn(item, count);
      const own = count.base + span.to - items.length + step;
      if (parent !== undefined && parent < own) merged.union(parent, own);
    });
  }
  return renumberLabels(count, deleted, deleteSpan(count, span), merged);
}

/** The ways to delete a span from an input that has labels. */
export function* renumberingDeletions(count: Count, span: Span, owners: readonly Count[]): Generator<Edit> {
  for (const list of count.lists.keys()) {
    const items = itemsOf(list, count, span);
    for (const owner of owners) {
      const width = items[0] ? labelsIn(items[0], owner).length : 0;
      if (width > 1) yield contractEdges(owner, count, span, list);
      if (width === 1 && owner === count)
        yield renumberLabels(count, new Set(items.flatMap((item) => labelsIn(item, count))), deleteSpan(count, span));
    }
  }
  if (count.labels.size > 0) yield deleteAndReparent(count, span);
}

/** Deletes labels and every item that refers to them, such as vertices and their edges. */
export function deleteWithReferences(owner: Count, deleted: ReadonlySet<number>, others: readonly Count[]): Edit {
  const values = new Map<Choice, Integer>();
  const lists = new Map<List, List>();
  for (const count of others) {
    for (const list of count.lists.keys()) {
      const kept = list.filter((item) => !labelsIn(item, owner).some((label) => deleted.has(label)));
      if (kept.length === list.length) continue;
      lists.set(list, kept);
      values.set(count.choice, count.value - (list.length - kept.length));
    }
  }
  return renumberLabels(owner, deleted, { values, lists });
}
