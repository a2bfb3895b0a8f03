/** Passes that make an input shorter. */
import { type Choice, choicesIn, type List } from '../format/trace.js';
import { type Count, countOf, countsBeside, possibleCounts } from './counts.js';
import { inheritance, TOTALS } from './folding.js';
import { compareChoices } from './order.js';
import type { Edit } from './redraw.js';
import {
  itemsOf,
  placeIn,
  removal,
  removalWithMentions,
  renumberedRemovals,
  renumbering,
  type Span,
} from './removal.js';
import type { Shrinking, Steps } from './shrinking.js';
import { type Row, sweep } from './spans.js';

const HEIRS = 8;
const CUTS = 4;

function* forEachCount(shrinking: Shrinking, breadth: number, rowOf: (count: Count) => Row | undefined): Steps {
  for (let index = 0; index < 2 * breadth; index++) {
    const possible = possibleCounts(shrinking)[index];
    if (!possible) return;
    // No edit of what a count governs moves the count itself.
    const at = shrinking.best.choices.indexOf(possible);
    yield* sweep(shrinking, breadth, () => {
      const choice = shrinking.best.choices[at];
      return choice && choice.value > choice.min ? rowOf(countOf(shrinking, choice)) : undefined;
    });
  }
}

/** Whether the span holds what the one after it does, so that taking it out gives nothing new. */
function repeatsNext(count: Count, { from, to }: Span): boolean {
  const next = { from: to, to: 2 * to - from };
  const values = (list: List, span: Span): Choice[] => itemsOf(list, count, span).flatMap(choicesIn);
  return (
    count.labels.size === 0 &&
    [...count.lists.keys()].every((list) => compareChoices(values(list, { from, to }), values(list, next)) === 0)
  );
}

function rowOver(count: Count, editsFor: Row['editsFor']): Row | undefined {
  const isUseless = (span: Span): boolean =>
    count.value - (span.to - span.from) < count.choice.min || repeatsNext(count, span);
  return count.lists.size > 0
    ? { length: count.value, editsFor: (span) => (isUseless(span) ? [] : editsFor(span)) }
    : undefined;
}

export function dropItems(shrinking: Shrinking, breadth: number): Steps {
  return forEachCount(shrinking, breadth, (count) => {
    const owners = countsBeside(shrinking, count).filter(({ labels }) => labels.size > 0);
    return rowOver(count, function* (span) {
      yield removal(count, span);
      yield* renumberedRemovals(count, span, owners);
    });
  });
}

/** The removals of a span that keep a total, by giving what it held to an item after it or before it. */
function* foldedRemovals(count: Count, span: Span): Generator<Edit> {
  const plain = removal(count, span);
  for (const total of TOTALS) {
    for (const isAfter of [true, false]) {
      const gifts = [...count.lists.keys()].flatMap((list) => {
        const [from, to] = [placeIn(list, count, span.from), placeIn(list, count, span.to)];
        const heirs = isAfter ? list.slice(to, to + HEIRS) : list.slice(Math.max(0, from - HEIRS), from).reverse();
        return (list[from]?.choices ?? []).flatMap((_, column) => {
          const inColumn = (items: List): Choice[] => items.flatMap(({ choices }) => choices[column] ?? []);
          const gift = inheritance(total, inColumn(list.slice(from, to)), () => 0n, inColumn(heirs));
          return gift ? [gift] : [];
        });
      });
      if (gifts.length > 0) yield { ...plain, values: new Map([...plain.values, ...gifts]) };
    }
  }
}

export function foldItems(shrinking: Shrinking, breadth: number): Steps {
  return forEachCount(shrinking, breadth, (count) => rowOver(count, (span) => foldedRemovals(count, span)));
}

/** Only the removals that make a list much shorter. They come first, as each try on a long input is dear. */
export function cutItems(shrinking: Shrinking): Steps {
  return forEachCount(shrinking, CUTS, (count) =>
    rowOver(count, (span) =>
      2 * CUTS * (span.to - span.from) < count.value ? [] : [removal(count, span), ...foldedRemovals(count, span)],
    ),
  );
}

/** Takes out counted things that nothing names, such as vertices without edges, and then ones with all that names them. */
export function dropLabels(shrinking: Shrinking, breadth: number): Steps {
  return forEachCount(shrinking, breadth, (count) => {
    const others = countsBeside(shrinking, count).filter((other) => other !== count);
    const used = new Set(Array.from(count.labels, ({ value }) => Number(value)));
    function* editsFor({ from, to }: Span): Generator<Edit> {
      const labels = Array.from({ length: to - from }, (_, step) => count.base + from + step);
      const unused = labels.filter((label) => !used.has(label));
      if (unused.length > 0) yield renumbering(count, new Set(unused));
      if (unused.length < labels.length) yield removalWithMentions(count, new Set(labels), others);
    }
    return used.size > 0 ? { length: count.value, editsFor } : undefined;
  });
}
