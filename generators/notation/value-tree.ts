/** The named whole numbers of one input, in the tree of lists that they were read in. */

/** One list. It keeps its items' values by name, so that an item needs no object of its own. */
export class ValueList {
  /** An item that lacks the name leaves a hole. */
  readonly columns = new Map<string, (bigint | undefined)[]>();
  /** The finished lists inside each item. */
  readonly children: (ValueList[] | undefined)[] = [];
  /** The names in it and in all the lists below it. */
  readonly names = new Set<string>();
  /** By name, the sums of its first items, as far as they were asked for. */
  readonly #sums = new Map<string, bigint[]>();
  /** It is made of the values that one item has under one name. */
  isImplicit = false;
  isOpen = true;

  constructor(
    /** The whole input is the one item of a list that has no owner. */
    readonly owner: Item | undefined,
    /** While it is open, this may be only an upper bound. */
    public length: number,
  ) {}

  getColumn(name: string): (bigint | undefined)[] {
    let column = this.columns.get(name);
    if (column) return column;
    this.columns.set(name, (column = []));
    this.#addName(name);
    return column;
  }

  /** Forgets what an earlier attempt at this item read. */
  openItem(index: number): Item {
    for (const column of this.columns.values()) column.length = Math.min(column.length, index);
    for (const sums of this.#sums.values()) sums.length = Math.min(sums.length, index + 1);
    this.children.length = Math.min(this.children.length, index);
    return { list: this, index };
  }

  close(length: number): void {
    this.length = length;
    this.isOpen = false;
    if (this.owner && this.names.size > 0) (this.owner.list.children[this.owner.index] ??= []).push(this);
  }

  sumFirst(name: string, count: number): bigint {
    const column = this.columns.get(name);
    const sums = this.#sums.get(name) ?? [0n];
    this.#sums.set(name, sums);
    for (let at = sums.length - 1; at < count; at++) sums.push((sums[at] ?? 0n) + (column?.[at] ?? 0n));
    return sums[count] ?? 0n;
  }

  #addName(name: string): void {
    this.names.add(name);
    if (this.owner) this.owner.list.#addName(name);
  }
}

export interface Item {
  readonly list: ValueList;
  /** From 0. With -1 it stands for the list as a whole. */
  readonly index: number;
}

export function getOwnValue({ list, index }: Item, name: string): bigint | undefined {
  return list.columns.get(name)?.[index];
}

/** The value in this item, or else in the nearest item around it. */
export function findValue(from: Item, name: string): bigint | undefined {
  for (let item: Item | undefined = from; item; item = item.list.owner) {
    const value = getOwnValue(item, name);
    if (value !== undefined) return value;
  }
  return undefined;
}

/** The nearest list of values with this name, unless several are equally near. */
export function findList(from: Item, name: string): ValueList | undefined {
  for (let item: Item | undefined = from; item; item = item.list.owner) {
    const inner = item.list.children[item.index]?.filter(({ columns }) => columns.has(name)) ?? [];
    if (inner.length > 0) return inner.length === 1 ? inner[0] : undefined;
    if (item.list.columns.has(name)) return item.list;
  }
  return undefined;
}

/** A name that one item has several times, as from a loop in the format's own code, becomes a list. */
export function addValue(item: Item, name: string, value: bigint): void {
  const { list, index } = item;
  const column = list.getColumn(name);
  const first = column[index];
  let repeated = list.children[index]?.find(({ isImplicit, columns }) => isImplicit && columns.has(name));
  if (!repeated && first === undefined) {
    column[index] = value;
    return;
  }
  if (!repeated) {
    repeated = new ValueList(item, 1);
    repeated.isImplicit = true;
    repeated.getColumn(name).push(first);
    repeated.close(1);
    column[index] = undefined;
  }
  repeated.length = repeated.getColumn(name).push(value);
}

/** The list and all below it. */
export function listLists(list: ValueList, found: ValueList[] = []): ValueList[] {
  found.push(list);
  for (const inner of list.children) for (const child of inner ?? []) listLists(child, found);
  return found;
}
