import type { Cache } from '../cache/cache.js';
import { isNoSpaceError } from '../cache/disk.js';

/** How many results are kept for each that is in use. Enough to undo an edit or to change branches. */
const VERSIONS = 4;

/** One file of results in the cache. Each is stored under a hash of all that it depends on. */
export class StoredResults<Value> {
  /** The most recently used comes last. */
  readonly #values: Map<string, Value>;
  readonly #usedKeys = new Set<string>();
  #isChanged = false;

  constructor(
    private readonly cache: Cache,
    private readonly kind: string,
    private readonly name: string,
  ) {
    const stored = cache.recall(kind, name);
    const isIntact = Array.isArray(stored) && stored.every((pair) => Array.isArray(pair) && pair.length === 2);
    this.#values = new Map(isIntact ? (stored as [string, Value][]) : []);
  }

  get isChanged(): boolean {
    return this.#isChanged;
  }

  list(): [key: string, value: Value][] {
    return [...this.#values];
  }

  get(key: string): Value | undefined {
    const value = this.#values.get(key);
    if (value !== undefined) this.#moveToEnd(key, value);
    return value;
  }

  set(key: string, value: Value): void {
    this.#moveToEnd(key, value);
    this.#isChanged = true;
  }

  delete(key: string): void {
    if (this.#values.delete(key)) this.#isChanged = true;
  }

  clear(): void {
    for (const key of this.#values.keys()) this.delete(key);
  }

  /** On a full disk nothing is stored, which only costs time. */
  save(): void {
    if (!this.#isChanged) return;
    try {
      this.cache.remember(this.kind, this.name, this.list().slice(-VERSIONS * Math.max(1, this.#usedKeys.size)));
      this.#isChanged = false;
    } catch (error) {
      if (!isNoSpaceError(error)) throw error;
    }
  }

  #moveToEnd(key: string, value: Value): void {
    this.#values.delete(key);
    this.#values.set(key, value);
    this.#usedKeys.add(key);
  }
}
