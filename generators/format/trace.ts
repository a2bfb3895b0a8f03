import type { Integer } from './source.js';

/**
 * One value of an input, with the bounds that held where it stands. Every value is an integer: a real
 * counts its last decimal place, and a word is its length (unless that is fixed) and a list of letters.
 */
export interface Choice {
  readonly name: string;
  readonly min: Integer;
  readonly max: Integer;
  readonly value: Integer;
}

/** The whole input, or one item of a list: its own values, and the lists inside it. */
export interface Item {
  readonly choices: Choice[];
  readonly lists: List[];
}

export type List = Item[];

/** An input as the shrinker sees it. */
export interface Trace {
  /** All of them, from left to right. */
  readonly choices: Choice[];
  readonly root: Item;
}

/** Follows a format as it reads or draws an input. */
export interface Observer {
  value(choice: Choice): void;
  openList(): void;
  openItem(): void;
  closeList(): void;
}

export class Tracer implements Observer {
  readonly trace: Trace = { choices: [], root: { choices: [], lists: [] } };
  readonly #outer: Item[] = [];
  #item = this.trace.root;

  value(choice: Choice): void {
    this.trace.choices.push(choice);
    this.#item.choices.push(choice);
  }

  openList(): void {
    this.#item.lists.push([]);
    this.#outer.push(this.#item);
  }

  openItem(): void {
    this.#item = { choices: [], lists: [] };
    this.#outer.at(-1)?.lists.at(-1)?.push(this.#item);
  }

  closeList(): void {
    this.#item = this.#outer.pop() ?? this.trace.root;
  }
}

/** The item and all inside it, outer ones first. */
export function itemsIn(item: Item, found: Item[] = []): Item[] {
  found.push(item);
  for (const list of item.lists) for (const inner of list) itemsIn(inner, found);
  return found;
}

export function choicesIn(item: Item): Choice[] {
  return item.lists.length === 0 ? item.choices : itemsIn(item).flatMap(({ choices }) => choices);
}
