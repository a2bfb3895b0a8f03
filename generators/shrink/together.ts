/** Passes that change many values at once, in ways that keep relations among them. */
import type { Choice } from '../format/trace.js';
import { inheritance, TOTALS } from './folding.js';
import { bitLength, compareValues, isSimplest, magnitude, simplestOf, valueOf } from './order.js';
import type { Edit } from './redraw.js';
import type { Span } from './removal.js';
import { setting, type Shrinking, type Steps } from './shrinking.js';
import { sweep } from './spans.js';

type Mapping = (value: bigint) => bigint;

/** For each name, and then for all of them, the way to get the best input's values. */
function groupsOf(shrinking: Shrinking): (() => Choice[])[] {
  const names = [...new Set(shrinking.unsettled.map(({ name }) => name))];
  const named = names.map((wanted) => () => shrinking.values.filter(({ name }) => name === wanted));
  return names.length > 1 ? [...named, () => shrinking.values] : named;
}

function* flattenings(group: readonly Choice[], unsettled: readonly Choice[], { from, to }: Span): Generator<Edit> {
  const span = unsettled.slice(from, to);
  yield setting(span, simplestOf);
  const [lost, last] = [span.slice(0, -1), span.slice(-1)];
  for (const total of TOTALS) {
    for (const [gone, heirs] of [
      [span, group.slice(-1).filter((choice) => choice !== last[0])],
      [span, unsettled.slice(to, to + 4)],
      [lost, last],
    ] as const) {
      const gift = inheritance(total, gone, simplestOf, heirs);
      if (gift) yield { values: new Map([...(setting(gone, simplestOf).values ?? []), gift]) };
    }
  }
}

/** Sets spans of values to their simplest, alone or with a later value keeping their total. */
export function* flatten(shrinking: Shrinking, breadth: number): Steps {
  for (const groupNow of groupsOf(shrinking)) {
    yield* shrinking.first([setting(groupNow(), simplestOf)]);
    yield* sweep(shrinking, breadth, () => {
      const group = groupNow();
      const unsettled = group.filter((choice) => !isSimplest(choice));
      return { length: unsettled.length, editsFor: (span) => flattenings(group, unsettled, span) };
    });
  }
}

function greatestCommonDivisor(a: bigint, b: bigint): bigint {
  return b === 0n ? a : greatestCommonDivisor(b, a % b);
}

function keepingSign(mapping: Mapping): Mapping {
  return (value) => (value < 0n ? -mapping(-value) : mapping(value));
}

/** Each keeps something that a failure may need: order, differences, ratios, or the XOR of any subset being 0. */
function* mappingsFor(group: readonly Choice[], breadth: number): Generator<Mapping> {
  const values = [...new Set(group.map(valueOf))].sort((a, b) => (a < b ? -1 : 1));
  const sizes = [...new Set(values.map(magnitude))].sort(compareValues);
  const [least = 0n, bits] = [values[0], bitLength(sizes.at(-1) ?? 0n)];
  const simplest = group[0] ? simplestOf(group[0]) : 0n;
  const rankIn = (sorted: readonly bigint[], first: bigint): Mapping => {
    const ranks = new Map(sorted.map((value, rank) => [value, first + BigInt(rank)]));
    return (value) => ranks.get(value) ?? value;
  };
  for (let kept = 1; kept < bits; kept *= 2) yield keepingSign((value) => BigInt.asUintN(kept, value));
  for (let kept = 1; kept < bits; kept *= 2) yield keepingSign((value) => value >> BigInt(bits - kept));
  yield rankIn(values, simplest);
  yield keepingSign(rankIn(sizes, sizes[0] === 0n ? 0n : 1n));
  yield (value) => value - least + simplest;
  yield magnitude;
  yield (value) => -value;
  const divisor = sizes.reduce(greatestCommonDivisor, 0n);
  for (const by of [divisor, 10n, 2n]) if (by > 1n) yield (value) => value / by;
  for (let bit = BigInt(bits - 1); bit >= 0n && (breadth > 4 || bits < 8); bit--) {
    yield keepingSign((value) => ((value >> (bit + 1n)) << bit) | BigInt.asUintN(Number(bit), value));
    yield keepingSign((value) => value & ~(1n << bit));
  }
}

/** Moves all the values towards 0 by the same step, as far as they go. Steps of one could take for ever. */
function* slide(shrinking: Shrinking, groupNow: () => Choice[]): Steps {
  const by = (step: bigint): Edit => {
    const lowered = keepingSign((value) => (value > step ? value - step : 0n));
    return setting(groupNow(), (choice) => lowered(valueOf(choice)));
  };
  if (!(yield* shrinking.first([by(1n)]))) return;
  const bits = groupNow().reduce((most, choice) => Math.max(most, bitLength(valueOf(choice))), 0);
  for (let bit = bits - 1; bit >= 0; bit--) yield* shrinking.first([by(1n << BigInt(bit))]);
}

export function* mapTogether(shrinking: Shrinking, breadth: number): Steps {
  function* editsOf(group: readonly Choice[]): Generator<Edit> {
    if (group.filter((choice) => !isSimplest(choice)).length < 2) return;
    for (const mapping of mappingsFor(group, breadth)) yield setting(group, (choice) => mapping(valueOf(choice)));
  }
  for (const groupNow of groupsOf(shrinking)) {
    while (yield* shrinking.first(editsOf(groupNow())));
    yield* slide(shrinking, groupNow);
  }
}
