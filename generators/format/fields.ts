/**
 * The primitives that a format's definition calls. They work over any `Source`, so one definition both parses and
 * generates.
 */
import { type GraphFields, createGraphFields } from './graphs.js';
import { planList } from './planned-list.js';
import { type Integer, lengthName, type Source } from './source.js';
import type { TraceObserver } from './trace.js';

export interface IntOptions {
  /** A bound on the sum of all the values that have this name, over the whole input. */
  readonly sumAtMost?: number;
}

export interface IntsOptions extends IntOptions {
  readonly distinct?: boolean;
  /** No value is below the one before it. */
  readonly sorted?: boolean;
}

/** The primitives that an input format is written in. Values on one line are a space apart. */
export interface Fields extends GraphFields {
  readonly int: (name: string, min: number, max: number, options?: IntOptions) => number;
  readonly ints: (name: string, count: number, min: number, max: number, options?: IntsOptions) => number[];
  /** An integer that may be 2^53 or more. */
  readonly big: (name: string, min: bigint, max: bigint) => bigint;
  readonly bigs: (name: string, count: number, min: bigint, max: bigint) => bigint[];
  /** A number with at most `decimals` digits after its point. */
  readonly real: (name: string, min: number, max: number, decimals: number) => number;
  /** A string of letters from `alphabet`, of the given length or `[shortest, longest]`; at least 1. */
  readonly word: (name: string, length: number | readonly [number, number], alphabet: string) => string;
  /** The end of a line. */
  readonly eol: () => void;
  /** A list of `count` items, such as lines or test cases. */
  readonly repeat: <Item>(count: number, item: (index: number) => Item) => Item[];
  /** Any other constraint. Drawing retries until it holds, so it should hold often. */
  readonly ensure: (condition: boolean, message: string) => void;
}

function requireSafeBounds(name: string, min: number, max: number): void {
  if (!Number.isSafeInteger(min) || !Number.isSafeInteger(max)) {
    throw new RangeError(`the bounds of ${name}, ${min} and ${max}, must be integers below 2^53; use big() above that`);
  }
}

function toScaledInteger(bound: number, decimals: number): bigint {
  return BigInt(bound.toFixed(decimals).replace('.', ''));
}

/** Binds the primitives to a source. The observer is notified of each value and list. */
export function createFields(source: Source, observer?: TraceObserver): Fields {
  const sums = new Map<string, number>();
  let remainingItems = 0;

  function record<Value extends Integer>(name: string, min: Value, max: Value, value: Value): Value {
    observer?.value({ name, min, max, value });
    return value;
  }

  function int(name: string, min: number, max: number, { sumAtMost }: IntOptions = {}): number {
    requireSafeBounds(name, min, max);
    if (sumAtMost === undefined) return record(name, min, max, source.int(name, min, max));
    const before = sums.get(name) ?? 0;
    // Leaves enough of the sum for each remaining item to take its minimum.
    const room = Math.max(min, sumAtMost - before - remainingItems * Math.max(min, 0));
    const value = source.int(name, min, source.isGenerating ? Math.min(max, room) : max);
    sums.set(name, before + value);
    if (before + value > sumAtMost) source.reject(`the sum of ${name} is above ${sumAtMost}`);
    return record(name, min, max, value);
  }

  function big(name: string, min: bigint, max: bigint): bigint {
    return record(name, min, max, source.big(name, min, max));
  }

  function repeat<Item>(count: number, item: (index: number) => Item): Item[] {
    const items: Item[] = [];
    observer?.openList();
    remainingItems += Math.max(count, 0);
    for (let index = 0; index < count; index++) {
      remainingItems--;
      observer?.openItem();
      items.push(item(index));
    }
    observer?.closeList();
    return items;
  }

  function ints(name: string, count: number, min: number, max: number, options: IntsOptions = {}): number[] {
    const { distinct = false, sorted = false } = options;
    if (!distinct && !sorted) return repeat(count, () => int(name, min, max, options));
    if (distinct && count > max - min + 1) source.reject(`${min}..${max} has no ${count} different values for ${name}`);
    source.plan(planList(count, min, max, options));
    const seen = new Set<number>();
    let lowerBound = min;
    return repeat(count, () => {
      const value = int(name, lowerBound, max, options);
      if (seen.has(value)) source.reject(`${name} holds ${value} twice`);
      if (distinct) seen.add(value);
      if (sorted) lowerBound = value;
      return value;
    });
  }

  function word(name: string, length: number | readonly [number, number], alphabet: string): string {
    const [minLength, maxLength] = typeof length === 'number' ? [length, length] : length;
    if (minLength < 1) throw new RangeError(`the word ${name} must have at least one letter`);
    const letters = Array.from(alphabet);
    const wordReader = source.word(name, minLength, maxLength, letters);
    if (minLength !== maxLength) record(lengthName(name), minLength, maxLength, wordReader.length);
    return repeat(wordReader.length, () => letters[record(name, 0, letters.length - 1, wordReader.next())]).join('');
  }

  const { tree, graph } = createGraphFields(source, { int, repeat });
  return {
    int,
    ints,
    big,
    bigs: (name, count, min, max) => repeat(count, () => big(name, min, max)),
    real: (name, min, max, decimals) => {
      const low = toScaledInteger(min, decimals);
      const high = toScaledInteger(max, decimals);
      return Number(`${record(name, low, high, source.real(name, low, high, decimals))}e-${decimals}`);
    },
    word,
    eol: () => {
      source.eol();
    },
    repeat,
    tree,
    graph,
    ensure: (condition, message) => {
      if (!condition) source.reject(message);
    },
  };
}

/** An input format as its author writes it. */
export type Definition<Input> = (fields: Fields) => Input;
