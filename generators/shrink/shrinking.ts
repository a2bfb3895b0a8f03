/** The state that all shrink passes share. */
import type { Definition } from '../format/fields.js';
import { sizeNamesOf } from '../format/sizes.js';
import type { Choice } from '../format/trace.js';
import { compareChoices, isSimplest } from './order.js';
import { type Candidate, type Edit, applyEdit } from './redraw.js';

/**
 * A coroutine that yields batches of candidate inputs, and is resumed with the index of the first that fails, or -1. It
 * yields an empty batch now and then, so that its caller can stop it.
 */
export type Steps<Result = void> = Generator<readonly string[], Result, number>;

const VALUES_BETWEEN_PAUSES = 200_000;
const BATCH_SIZE = 8;

/** A 53-bit hash. A collision only skips a candidate. */
function hashText(text: string): number {
  let low = 0x811c9dc5;
  let high = text.length;
  for (let at = 0; at < text.length; at++) {
    low = Math.imul(low ^ text.charCodeAt(at), 0x01000193);
    high = Math.imul(high ^ (low >>> 11), 0x85ebca6b) + 1;
  }
  return (high >>> 11) * 2 ** 32 + (low >>> 0);
}

/** Holds the smallest failing input so far, and tries candidates against it. No input is tried twice. */
export class Shrinker {
  readonly sizeNames: ReadonlySet<string>;
  readonly #tried = new Set<number>();
  #work = 0;

  constructor(
    readonly definition: Definition<unknown>,
    public best: Candidate,
  ) {
    this.sizeNames = sizeNamesOf(definition);
  }

  /** The choices that are not lengths or counts. */
  get values(): Choice[] {
    return this.best.choices.filter(({ name }) => !this.sizeNames.has(name));
  }

  /** The values that could be simpler. */
  get reducibleValues(): Choice[] {
    return this.values.filter((choice) => !isSimplest(choice));
  }

  /** Tries the edits of the best input in turn, and keeps the first that fails. */
  *tryEdits(edits: Iterable<Edit | undefined>): Steps<boolean> {
    for (const edit of edits) {
      const candidate = edit && applyEdit(this.definition, this.best, edit);
      if (yield* this.#tryBatch(this.#isWorthTrying(candidate) ? [candidate] : [])) return true;
    }
    return false;
  }

  /** Tries up to `runs` of these inputs, several at once, and keeps the first that fails. */
  *tryCandidates(inputs: Iterable<Candidate | undefined>, runs: number): Steps<boolean> {
    const batch: Candidate[] = [];
    let left = runs;
    for (const candidate of inputs) {
      if (!this.#isWorthTrying(candidate)) continue;
      if (batch.push(candidate) === BATCH_SIZE && (yield* this.#tryBatch(batch.splice(0)))) return true;
      if (--left === 0) break;
    }
    return yield* this.#tryBatch(batch);
  }

  #isWorthTrying(candidate: Candidate | undefined): candidate is Candidate {
    if (!candidate || compareChoices(candidate.choices, this.best.choices) >= 0) return false;
    const before = this.#tried.size;
    return this.#tried.add(hashText(candidate.text)).size > before;
  }

  *#tryBatch(batch: readonly Candidate[]): Steps<boolean> {
    this.#work += this.best.choices.length;
    if (batch.length === 0 && this.#work < VALUES_BETWEEN_PAUSES) return false;
    this.#work = 0;
    const index = yield batch.map(({ text }) => text);
    const failing = batch[index];
    if (!failing) return false;
    // The rest of the batch has no result yet, so it may be tried again.
    for (const { text } of batch.slice(index + 1)) this.#tried.delete(hashText(text));
    this.best = failing;
    return true;
  }
}

/** An edit that gives each of these choices a new value. */
export function setValues(choices: readonly Choice[], valueFor: (choice: Choice, index: number) => bigint): Edit {
  return { values: new Map(choices.map((choice, index) => [choice, valueFor(choice, index)])) };
}

/** Up to `limit` evenly spaced indexes below `count`, including the first and the last. */
export function spreadIndexes(count: number, limit: number): number[] {
  const taken = Math.min(count, limit);
  return Array.from({ length: taken }, (_, step) => Math.round((step * (count - 1)) / Math.max(taken - 1, 1)));
}
