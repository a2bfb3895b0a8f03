/**
 * Restricts a format to the inputs that meet a condition. Each value is narrowed as it is drawn, as far as the earlier
 * values tell, and the whole input is checked at its end. Only that check has to be exact.
 */
import { type Format, format } from '../format/format.js';
import type { Predicate } from '../format/integers.js';
import type { Integer } from '../format/source.js';
import type { Comparison } from './condition-parser.js';
import {
  type Conjunct,
  findDifference,
  listRecordedNames,
  parseInputCondition,
  type Place,
} from './input-condition.js';
import { findBrokenPart } from './match-input.js';
import { NotationError } from './scanner.js';
import { type Narrow, type Range, ValueRecorder } from './value-recorder.js';
import { type Item, listLists, ValueList } from './value-tree.js';

type Interval = readonly [min: bigint, max: bigint];

/** A comparison's left side minus its right, for each candidate of the next value. */
type Difference = (value: bigint) => bigint | undefined;

/** Where the difference is 0, if it is linear. */
function interpolateRoot(difference: Difference, [min, max]: Interval): bigint | undefined {
  const atMin = difference(min);
  const atMax = atMin === undefined ? undefined : difference(max);
  if (atMin === undefined || atMax === undefined || atMin === atMax) return undefined;
  return min - (atMin * (max - min)) / (atMax - atMin);
}

/** Cuts off the end of the interval at which the test fails, by bisection from a guess. */
function cut(interval: Interval, holds: (value: bigint) => boolean, guess: bigint): Interval {
  const [min, max] = interval;
  const holdsAtMin = holds(min);
  if (holdsAtMin === holds(max)) return interval;
  let low = min;
  let high = max;
  const guesses = [guess - 1n, guess + 1n, guess];
  while (high - low > 1n) {
    const middle = guesses.pop() ?? (low + high) / 2n;
    if (middle <= low || middle >= high) continue;
    if (holds(middle) === holdsAtMin) low = middle;
    else high = middle;
  }
  return holdsAtMin ? [min, low] : [high, max];
}

/** The candidates for the next value, under one part of the condition. */
class Candidates {
  /** A sum is open, so only an upper bound follows from it. */
  #isProjected = false;
  readonly #column: (bigint | undefined)[];

  constructor(
    private readonly conjunct: Conjunct,
    private readonly item: Item,
    private readonly name: string,
    private readonly least: bigint,
  ) {
    this.#column = item.list.getColumn(name);
  }

  allows(value: bigint): boolean {
    return this.#listItems().every((item) => this.#try(value, item, (place) => !this.conjunct.isBroken(place), false));
  }

  listRoots(interval: Interval): bigint[] {
    return this.conjunct.comparisons.flatMap(
      (comparison) => interpolateRoot(this.#createDifference(comparison, this.item), interval) ?? [],
    );
  }

  /** A remainder is not monotonic, and is left to `allows`. */
  narrow(interval: Interval): Interval {
    const { tree, text } = this.conjunct;
    if (tree.kind !== 'comparison' || tree.operator === '!=' || text.includes('%')) return interval;
    const tests = tree.operator.startsWith('=')
      ? [(gap: bigint) => gap <= 0n, (gap: bigint) => gap >= 0n]
      : [tree.isMet];
    let narrowed = interval;
    for (const item of this.#listItems()) {
      const difference = this.#createDifference(tree, item);
      const root = interpolateRoot(difference, narrowed);
      for (const test of root === undefined ? [] : tests) {
        const [min, max] = cut(narrowed, (value) => test(difference(value) ?? 0n), root ?? 0n);
        narrowed = [this.#isProjected ? narrowed[0] : min, max];
      }
    }
    return narrowed;
  }

  /** In the item before, `a[i + 1]` is this value. */
  #listItems(): Item[] {
    const { item, conjunct, name } = this;
    return item.index > 0 && conjunct.indexed.includes(name) ? [item, { ...item, index: item.index - 1 }] : [item];
  }

  #createDifference(comparison: Comparison, item: Item): Difference {
    return (value) => {
      try {
        return this.#try(value, item, (place) => findDifference(comparison, place), true);
      } catch (error) {
        if (error instanceof NotationError) return undefined;
        throw error;
      }
    };
  }

  #try<Result>(value: bigint, at: Item, evaluate: (place: Place) => Result, mayProject: boolean): Result {
    const { list, index } = this.item;
    const remaining = BigInt(list.length - index - 1);
    const projectSum: Place['projectSum'] = (summed, name) => {
      if (summed !== list || name !== this.name || (remaining > 0n && !mayProject)) return undefined;
      this.#isProjected = remaining > 0n;
      return list.sumFirst(name, index) + value + remaining * this.least;
    };
    const earlier = this.#column[index];
    this.#column[index] = value;
    try {
      return evaluate(this.conjunct.createPlace(at, projectSum));
    } finally {
      this.#column[index] = earlier;
    }
  }
}

function narrowRange<Value extends Integer>(
  relevant: readonly Conjunct[],
  item: Item,
  name: string,
  range: Range<Value>,
): Range<Value> {
  const { min, max, where: own } = range;
  if (min > max) return range;
  const all = relevant.map((conjunct) => new Candidates(conjunct, item, name, BigInt(min)));
  const interval = all.reduce<Interval>((rest, candidates) => candidates.narrow(rest), [BigInt(min), BigInt(max)]);
  const holds = (value: Value, index: number): boolean =>
    own?.(value, index) !== false && all.every((candidates) => candidates.allows(BigInt(value)));
  const suggest = (value: bigint): bigint[] => [
    ...(own?.suggest?.(value) ?? []),
    ...all.flatMap((candidates) => candidates.listRoots(interval)).flatMap((root) => [root, root - 1n, root + 1n]),
  ];
  const where: Predicate<Value> = Object.assign(holds, {
    suggest,
    text: relevant.map(({ text }) => text).join(' && '),
  });
  const convert = (value: bigint): Value => (typeof min === 'number' ? Number(value) : value) as Value;
  return { min: convert(interval[0]), max: convert(interval[1]), where };
}

/** A name that is compared only with constants is narrowed once for a whole list. */
function createNarrow(conjuncts: readonly Conjunct[], names: ReadonlySet<string>): Narrow {
  const states = new Map(
    Array.from(names, (name) => {
      const relevant = conjuncts.filter(({ values, lists }) => values.includes(name) || lists.includes(name));
      const isAlone = relevant.every(
        ({ values, lists, hasPosition }) => values.length === 1 && lists.length === 0 && !hasPosition,
      );
      return [name, { relevant, isAlone }];
    }),
  );
  const latest = new Map<string, readonly [given: Range<Integer>, narrowed: unknown]>();
  return <Value extends Integer>(item: Item, name: string, range: Range<Value>): Range<Value> => {
    const { relevant = [], isAlone = false } = states.get(name) ?? {};
    if (relevant.length === 0) return range;
    if (!isAlone || range.where) return narrowRange(relevant, item, name, range);
    const [given, known] = latest.get(name) ?? [];
    if (given?.min === range.min && given.max === range.max) return known as Range<Value>;
    const narrowed = narrowRange(relevant, new ValueList(undefined, 1).openItem(0), name, range);
    latest.set(name, [{ ...range, where: undefined }, narrowed]);
    return narrowed;
  };
}

/** The format of the inputs that also meet the condition. Throws a `NotationError`. */
export function restrictFormat<Input>({ definition }: Format<Input>, condition: string): Format<Input> {
  const conjuncts = parseInputCondition(condition);
  const names = listRecordedNames(conjuncts);
  const narrow = createNarrow(conjuncts, names);
  return format((fields) => {
    const recorder = new ValueRecorder(fields, names, narrow);
    const input = recorder.read(definition);
    const broken = findBrokenPart(conjuncts, listLists(recorder.root));
    fields.ensure(!broken, `the subtask's condition does not hold: ${broken?.text ?? ''}`);
    return input;
  });
}
