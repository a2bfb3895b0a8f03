/** Shrink passes that change many values at once, in ways that preserve relations among them. */
import type { Choice } from '../format/trace.js';
import { findCompensation, TOTALS } from './totals.js';
import { bitLength, compareValues, isSimplest, abs, simplestOf, valueOf } from './order.js';
import type { Edit } from './redraw.js';
import type { Span } from './deletion-edits.js';
import { setValues, type Shrinker, type Steps } from './shrinking.js';
import { trySpans } from './spans.js';

type Mapping = (value: bigint) => bigint;

/** The groups of values: one for each name, then all together. Each is a getter, since the best input changes. */
function groupsOf(shrinker: Shrinker): (() => Choice[])[] {
  const names = [...new Set(shrinker.reducibleValues.map(({ name }) => name))];
  const named = names.map((wanted) => () => shrinker.values.filter(({ name }) => name === wanted));
  return names.length > 1 ? [...named, () => shrinker.values] : named;
}

function* spanSimplifications(
  group: readonly Choice[],
  reducible: readonly Choice[],
  { from, to }: Span,
): Generator<Edit> {
  const span = reducible.slice(from, to);
  yield setValues(span, simplestOf);
  const lost = span.slice(0, -1);
  const last = span.slice(-1);
  for (const total of TOTALS) {
    for (const [simplified, recipients] of [
      [span, group.slice(-1).filter((choice) => choice !== last[0])],
      [span, reducible.slice(to, to + 4)],
      [lost, last],
    ] as const) {
      const compensation = findCompensation(total, simplified, simplestOf, recipients);
      if (compensation) yield { values: new Map([...(setValues(simplified, simplestOf).values ?? []), compensation]) };
    }
  }
}

/** Sets spans of values to their simplest, with or without a later value preserving their sum or XOR. */
export function* simplifySpans(shrinker: Shrinker, breadth: number): Steps {
  for (const getGroup of groupsOf(shrinker)) {
    yield* shrinker.tryEdits([setValues(getGroup(), simplestOf)]);
    yield* trySpans(shrinker, breadth, () => {
      const group = getGroup();
      const reducible = group.filter((choice) => !isSimplest(choice));
      return { length: reducible.length, editsFor: (span) => spanSimplifications(group, reducible, span) };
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
  const magnitudes = [...new Set(values.map(abs))].sort(compareValues);
  const min = values[0] ?? 0n;
  const bits = bitLength(magnitudes.at(-1) ?? 0n);
  const simplest = group[0] ? simplestOf(group[0]) : 0n;
  const rankIn = (sorted: readonly bigint[], first: bigint): Mapping => {
    const ranks = new Map(sorted.map((value, rank) => [value, first + BigInt(rank)]));
    return (value) => ranks.get(value) ?? value;
  };
  for (let kept = 1; kept < bits; kept *= 2) yield keepingSign((value) => BigInt.asUintN(kept, value));
  for (let kept = 1; kept < bits; kept *= 2) yield keepingSign((value) => value >> BigInt(bits - kept));
  yield rankIn(values, simplest);
  yield keepingSign(rankIn(magnitudes, magnitudes[0] === 0n ? 0n : 1n));
  yield (value) => value - min + simplest;
  yield abs;
  yield (value) => -value;
  const divisor = magnitudes.reduce(greatestCommonDivisor, 0n);
  for (const by of [divisor, 10n, 2n]) if (by > 1n) yield (value) => value / by;
  for (let bit = BigInt(bits - 1); bit >= 0n && (breadth > 4 || bits < 8); bit--) {
    yield keepingSign((value) => ((value >> (bit + 1n)) << bit) | BigInt.asUintN(Number(bit), value));
    yield keepingSign((value) => value & ~(1n << bit));
  }
}

/** Moves all the values towards 0 by the same step, as far as they go. Steps of one could take for ever. */
function* shiftTowardsZero(shrinker: Shrinker, getGroup: () => Choice[]): Steps {
  const by = (step: bigint): Edit => {
    const lowered = keepingSign((value) => (value > step ? value - step : 0n));
    return setValues(getGroup(), (choice) => lowered(valueOf(choice)));
  };
  if (!(yield* shrinker.tryEdits([by(1n)]))) return;
  const bits = getGroup().reduce((max, choice) => Math.max(max, bitLength(valueOf(choice))), 0);
  for (let bit = bits - 1; bit >= 0; bit--) yield* shrinker.tryEdits([by(1n << BigInt(bit))]);
}

export function* transformGroups(shrinker: Shrinker, breadth: number): Steps {
  function* editsOf(group: readonly Choice[]): Generator<Edit> {
    if (group.filter((choice) => !isSimplest(choice)).length < 2) return;
    for (const mapping of mappingsFor(group, breadth)) yield setValues(group, (choice) => mapping(valueOf(choice)));
  }
  for (const getGroup of groupsOf(shrinker)) {
    while (yield* shrinker.tryEdits(editsOf(getGroup())));
    yield* shiftTowardsZero(shrinker, getGroup);
  }
}
