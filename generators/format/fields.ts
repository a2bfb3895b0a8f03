import { type Graphs, graphsOver } from './graphs.js';
import { plannedList } from './planned-list.js';
import { type Integer, lengthName, type Source } from './source.js';
import type { Observer } from './trace.js';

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
export interface Fields extends Graphs {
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

function requireExact(name: string, min: number, max: number): void {
  if (!Number.isSafeInteger(min) || !Number.isSafeInteger(max)) {
    throw new RangeError(`the bounds of ${name}, ${min} and ${max}, must be integers below 2^53; use big() above that`);
  }
}

function scale(bound: number, decimals: number): bigint {
  return BigInt(bound.toFixed(decimals).replace('.', ''));
}

/** The primitives over one source. The observer is told what they take from it. */
export function fieldsOver(source: Source, observer?: Observer): Fields {
  const sums = new Map<string, number>();
  let itemsToCome = 0;

  function record<Value extends Integer>(name: string, min: Value, max: Value, value: Value): Value {
    observer?.value({ name, min, max, value });
    return value;
  }

  function int(name: string, min: number, max: number, { sumAtMost }: IntOptions = {}): number {
    requireExact(name, min, max);
    if (sumAtMost === undefined) return record(name, min, max, source.int(name, min, max));
    const before = sums.get(name) ?? 0;
    const room = Math.max(min, sumAtMost - before - itemsToCome * Math.max(min, 0));
    const value = source.int(name, min, source.draws ? Math.min(max, room) : max);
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
    itemsToCome += Math.max(count, 0);
    for (let index = 0; index < count; index++) {
      itemsToCome--;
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
    source.plan(plannedList(count, min, max, options));
    const seen = new Set<number>();
    let least = min;
    return repeat(count, () => {
      const value = int(name, least, max, options);
      if (seen.has(value)) source.reject(`${name} holds ${value} twice`);
      if (distinct) seen.add(value);
      if (sorted) least = value;
      return value;
    });
  }

  function word(name: string, length: number | readonly [number, number], alphabet: string): string {
    const [shortest, longest] = typeof length === 'number' ? [length, length] : length;
    if (shortest < 1) throw new RangeError(`the word ${name} must have at least one letter`);
    const letters = Array.from(alphabet);
    const spelling = source.word(name, shortest, longest, letters);
    if (shortest !== longest) record(lengthName(name), shortest, longest, spelling.length);
    return repeat(spelling.length, () => letters[record(name, 0, letters.length - 1, spelling.next())]).join('');
  }

  const { tree, graph } = graphsOver(source, { int, repeat });
  return {
    int,
    ints,
    big,
    bigs: (name, count, min, max) => repeat(count, () => big(name, min, max)),
    real: (name, min, max, decimals) => {
      const [low, high] = [scale(min, decimals), scale(max, decimals)];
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
