/** Shrink passes that delete list items, and lower their count to match. */
import { type Choice, choicesIn, type List } from '../format/trace.js';
import { type Count, analyzeCount, findSiblingCounts, findPossibleCounts } from './counts.js';
import { findCompensation, TOTALS } from './totals.js';
import { compareChoices } from './order.js';
import type { Edit } from './redraw.js';
import {
  itemsOf,
  indexOfUnit,
  deleteSpan,
  deleteWithReferences,
  renumberingDeletions,
  renumberLabels,
  type Span,
} from './deletion-edits.js';
import type { Shrinker, Steps } from './shrinking.js';
import { type Sequence, trySpans } from './spans.js';

const MAX_RECIPIENTS = 8;
const LARGE_SPAN_BREADTH = 4;

function* forEachCount(shrinker: Shrinker, breadth: number, sequenceOf: (count: Count) => Sequence | undefined): Steps {
  for (let index = 0; index < 2 * breadth; index++) {
    const possible = findPossibleCounts(shrinker)[index];
    if (!possible) return;
    // Edits to a count's lists and labels never change the index of the count itself.
    const at = shrinker.best.choices.indexOf(possible);
    yield* trySpans(shrinker, breadth, () => {
      const choice = shrinker.best.choices[at];
      return choice && choice.value > choice.min ? sequenceOf(analyzeCount(shrinker, choice)) : undefined;
    });
  }
}

/** Whether the span equals the one after it, so that deleting either gives the same input. */
function repeatsNext(count: Count, { from, to }: Span): boolean {
  const next = { from: to, to: 2 * to - from };
  const values = (list: List, span: Span): Choice[] => itemsOf(list, count, span).flatMap(choicesIn);
  return (
    count.labels.size === 0 &&
    [...count.lists.keys()].every((list) => compareChoices(values(list, { from, to }), values(list, next)) === 0)
  );
}

function deletableSequence(count: Count, editsFor: Sequence['editsFor']): Sequence | undefined {
  const isUseless = (span: Span): boolean =>
    count.value - (span.to - span.from) < count.choice.min || repeatsNext(count, span);
  return count.lists.size > 0
    ? { length: count.value, editsFor: (span) => (isUseless(span) ? [] : editsFor(span)) }
    : undefined;
}

export function deleteItems(shrinker: Shrinker, breadth: number): Steps {
  return forEachCount(shrinker, breadth, (count) => {
    const owners = findSiblingCounts(shrinker, count).filter(({ labels }) => labels.size > 0);
    return deletableSequence(count, function* (span) {
      yield deleteSpan(count, span);
      yield* renumberingDeletions(count, span, owners);
    });
  });
}

/** Deletes a span but preserves its XOR or sum, by merging its values into a nearby item. */
function* mergingDeletions(count: Count, span: Span): Generator<Edit> {
  const plain = deleteSpan(count, span);
  for (const total of TOTALS) {
    for (const isAfter of [true, false]) {
      const compensations = [...count.lists.keys()].flatMap((list) => {
        const from = indexOfUnit(list, count, span.from);
        const to = indexOfUnit(list, count, span.to);
        const recipients = isAfter
          ? list.slice(to, to + MAX_RECIPIENTS)
          : list.slice(Math.max(0, from - MAX_RECIPIENTS), from).reverse();
        return (list[from]?.choices ?? []).flatMap((_, column) => {
          const inColumn = (items: List): Choice[] => items.flatMap(({ choices }) => choices[column] ?? []);
          const compensation = findCompensation(total, inColumn(list.slice(from, to)), () => 0n, inColumn(recipients));
          return compensation ? [compensation] : [];
        });
      });
      if (compensations.length > 0) yield { ...plain, values: new Map([...plain.values, ...compensations]) };
    }
  }
}

export function mergeItems(shrinker: Shrinker, breadth: number): Steps {
  return forEachCount(shrinker, breadth, (count) => deletableSequence(count, (span) => mergingDeletions(count, span)));
}

/** Tries only the deletions that make a list much shorter. They come first, as each run on a long input is slow. */
export function deleteLargeSpans(shrinker: Shrinker): Steps {
  return forEachCount(shrinker, LARGE_SPAN_BREADTH, (count) =>
    deletableSequence(count, (span) =>
      2 * LARGE_SPAN_BREADTH * (span.to - span.from) < count.value
        ? []
        : [deleteSpan(count, span), ...mergingDeletions(count, span)],
    ),
  );
}

/** Deletes unused labels, such as isolated vertices, and then used ones together with the items that refer to them. */
export function deleteLabels(shrinker: Shrinker, breadth: number): Steps {
  return forEachCount(shrinker, breadth, (count) => {
    const others = findSiblingCounts(shrinker, count).filter((other) => other !== count);
    const used = new Set(Array.from(count.labels, ({ value }) => Number(value)));
    function* editsFor({ from, to }: Span): Generator<Edit> {
      const labels = Array.from({ length: to - from }, (_, step) => count.base + from + step);
      const unused = labels.filter((label) => !used.has(label));
      if (unused.length > 0) yield renumberLabels(count, new Set(unused));
      if (unused.length < labels.length) yield deleteWithReferences(count, new Set(labels), others);
    }
    return used.size > 0 ? { length: count.value, editsFor } : undefined;
  });
}
