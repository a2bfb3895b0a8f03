/** Wraps a format's primitives, to record the values that a condition names, and to narrow them as they are drawn. */
import { type Fields, getContext } from '../format/fields.js';
import { createGraphFields, type GraphFields } from '../format/graphs.js';
import type { Bound, Column, IntOptions, IntsOptions } from '../format/integers.js';
import type { Alternative } from '../format/repeats.js';
import { type Integer, lengthName } from '../format/source.js';
import { addValue, type Item, ValueList } from './value-tree.js';

/** The values that may be read next. */
export interface Range<Value extends Integer> {
  readonly min: Value;
  readonly max: Value;
  readonly where: IntOptions<Value>['where'];
}

export type Narrow = <Value extends Integer>(item: Item, name: string, range: Range<Value>) => Range<Value>;

type ItemReader<Rest extends unknown[], Value> = (index: number, ...rest: Rest) => Value;
type ReadOne<Value> = (min: Value, max: Value, options?: IntOptions<Value>) => Value;

export class ValueRecorder {
  readonly root = new ValueList(undefined, 1);
  /** Every name that a condition could use for this input. */
  readonly seen = new Set<string>();
  #item: Item = this.root.openItem(0);
  readonly #isNarrowing: boolean;

  constructor(
    private readonly inner: Fields,
    private readonly names: ReadonlySet<string>,
    private readonly narrow?: Narrow,
  ) {
    this.#isNarrowing = narrow !== undefined && getContext(inner).source.isGenerating;
  }

  /** Runs a format's definition. */
  read<Input>(definition: (fields: Fields) => Input): Input {
    const input = definition(this.#createFields());
    this.root.close(1);
    return input;
  }

  #createFields(): Fields {
    const { inner } = this;
    return {
      ...inner,
      int: (name, min, max, options) => this.#readOne(name, min, max, options, (...rest) => inner.int(name, ...rest)),
      big: (name, min, max, options) => this.#readOne(name, min, max, options, (...rest) => inner.big(name, ...rest)),
      ints: (...args) => this.#readArray(() => inner.ints(...args), ...args),
      bigs: (...args) => this.#readArray(() => inner.bigs(...args), ...args),
      column: (name, count, options) => this.#createColumn(name, count, options),
      word: (name, length, alphabet, options) => {
        const { min, max, where } = this.#narrowLength(name, length, options?.where);
        const word = inner.word(name, [min, max], alphabet, { ...options, where });
        this.#record(lengthName(name), Array.from(word).length);
        return word;
      },
      grid: (name, count, length, alphabet, options) => {
        const { min, max, where } = this.#narrowLength(name, length, options?.where);
        const rows = inner.grid(name, count, [min, max], alphabet, { ...options, where });
        const lengths = rows.map((row) => Array.from(row).length);
        this.#recordArray(lengthName(name), lengths);
        return rows;
      },
      repeat: (count, item, options) => this.#readList(count, (enter) => inner.repeat(count, enter(item), options)),
      repeatOpen: (name, [least, most], item, options) => {
        const { min, max } = this.#narrow(name, { min: least, max: most, where: undefined });
        return this.#readList(max, (enter) => inner.repeatOpen(name, [min, max], enter(item), options), name);
      },
      oneOf: (name, alternatives) => inner.oneOf(name, this.#wrapAlternatives(name, alternatives)),
      graph: (n, m, options, rest) => this.#readEdges(m, ({ graph }) => graph(n, m, options, rest)),
      tree: (n, rest, options) => this.#readEdges(n - 1, ({ tree }) => tree(n, rest, options)),
    };
  }

  #record(name: string, value: Integer): void {
    this.seen.add(name);
    if (this.names.has(name)) addValue(this.#item, name, BigInt(value));
  }

  #narrow<Value extends Integer>(name: string, range: Range<Value>): Range<Value> {
    return (this.#isNarrowing && this.names.has(name) && this.narrow?.(this.#item, name, range)) || range;
  }

  #narrowLength(
    name: string,
    length: number | readonly [number, number],
    where: Range<number>['where'],
  ): Range<number> {
    if (typeof length === 'number') return { min: length, max: length, where };
    return this.#narrow(lengthName(name), { min: length[0], max: length[1], where });
  }

  #readOne<Value extends Integer>(
    name: string,
    least: Value,
    most: Value,
    options: IntOptions<Value> | undefined,
    read: ReadOne<Value>,
  ): Value {
    const { min, max, where } = this.#narrow(name, { min: least, max: most, where: options?.where });
    const value = read(min, max, where ? { ...options, where } : options);
    this.#record(name, value);
    return value;
  }

  #createColumn<Value extends Integer>(name: string, count: number, own: IntsOptions<Value>): Column<Value> {
    const column = this.inner.column(name, count, own);
    return {
      values: column.values,
      read: (index, min, max, options = own) =>
        this.#readOne(name, min, max, options, (...rest) => column.read(index, ...rest)),
    };
  }

  #readArray<Value extends Integer>(
    readAll: () => Value[],
    name: string,
    count: number,
    min: Bound<Value>,
    max: Bound<Value>,
    options: IntsOptions<Value> = {},
  ): Value[] {
    if (!this.#isNarrowing || !this.names.has(name) || count <= 0) return this.#recordArray(name, readAll());
    const column = this.#createColumn(name, count, options);
    const evaluate = (bound: Bound<Value>, index: number): Value =>
      typeof bound === 'function' ? bound(index, column.values) : bound;
    const item = (index: number): Value => column.read(index, evaluate(min, index), evaluate(max, index));
    return this.#readList(count, (enter) => this.inner.repeat(count, enter(item)));
  }

  #recordArray<Value extends Integer>(name: string, values: Value[]): Value[] {
    const list = new ValueList(this.#item, values.length);
    this.seen.add(name);
    if (this.names.has(name)) {
      const column = list.getColumn(name);
      for (const value of values) column.push(BigInt(value));
    }
    this.#closeList(list, values.length);
    return values;
  }

  /** `enter` wraps the function that reads one item. `countName` is that of a count which is not printed. */
  #readList<Value>(
    length: number,
    read: (enter: <Rest extends unknown[]>(item: ItemReader<Rest, Value>) => ItemReader<Rest, Value>) => Value[],
    countName?: string,
  ): Value[] {
    const owner = this.#item;
    const list = new ValueList(owner, length);
    const items = read((item) => (index, ...rest) => {
      if (typeof rest[0] === 'number') list.length = rest[0];
      this.#item = list.openItem(index);
      return item(index, ...rest);
    });
    this.#item = owner;
    this.#closeList(list, items.length, countName);
    return items;
  }

  #closeList(list: ValueList, length: number, countName?: string): void {
    list.close(length);
    if (countName !== undefined) this.#record(countName, length);
    for (const name of list.columns.keys()) {
      if (this.names.has(lengthName(name)) && lengthName(name) !== countName) this.#record(lengthName(name), length);
    }
  }

  /** Each edge starts with its `u`. */
  #readEdges<Edge>(count: number, read: (fields: GraphFields) => Edge[]): Edge[] {
    const { inner } = this;
    return this.#readList<Edge>(count, (enter) => {
      const openItem = enter(() => undefined as Edge);
      let index = 0;
      return read(
        createGraphFields(getContext(inner), (name, min, max) => {
          if (name === 'u') openItem(index++);
          return this.#readOne(name, min, max, undefined, (...rest) => inner.int(name, ...rest));
        }),
      );
    });
  }

  /** An alternative that starts with a whole number gives that value to the name. */
  #wrapAlternatives<Value>(name: string, all: readonly Alternative<Value>[]): Alternative<Value>[] {
    const isNumber = (start: string): boolean => /^-?\d+$/.test(start);
    // Parsing leaves out the same ones as drawing, or a trace could not be replayed.
    const isAllowed = (start: string): boolean => {
      if (!this.narrow || !this.names.has(name) || !isNumber(start)) return true;
      const value = BigInt(start);
      return this.narrow(this.#item, name, { min: value, max: value, where: undefined }).where?.(value, 0) !== false;
    };
    const allowed = all.filter(([start]) => isAllowed(start));
    return (allowed.length > 0 ? allowed : all).map(([start, rest]) => [
      start,
      () => {
        if (isNumber(start)) this.#record(name, BigInt(start));
        return rest();
      },
    ]);
  }
}
