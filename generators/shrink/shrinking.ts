import type { Definition } from '../format/fields.js';
import { sizeNamesOf } from '../format/sizes.js';
import type { Choice } from '../format/trace.js';
import { compareChoices, isSimplest } from './order.js';
import { type Drawn, type Edit, redraw } from './redraw.js';

/**
 * Work that needs inputs tried. It yields some, and is told the index of the first that fails, or -1.
 * It yields none now and then, so that its caller can stop it.
 */
export type Steps<Result = void> = Generator<readonly string[], Result, number>;

const VALUES_BETWEEN_PAUSES = 200_000;
const BATCH = 8;

/** A short name for a text. Two texts that share one only cost a candidate. */
function fingerprint(text: string): number {
  let [low, high] = [0x811c9dc5, text.length];
  for (let at = 0; at < text.length; at++) {
    low = Math.imul(low ^ text.charCodeAt(at), 0x01000193);
    high = Math.imul(high ^ (low >>> 11), 0x85ebca6b) + 1;
  }
  return (high >>> 11) * 2 ** 32 + (low >>> 0);
}

/** The smallest failing input so far, and the way to try for a smaller. No input is tried twice. */
export class Shrinking {
  readonly sizeNames: ReadonlySet<string>;
  readonly #tried = new Set<number>();
  #work = 0;

  constructor(
    readonly definition: Definition<unknown>,
    public best: Drawn,
  ) {
    this.sizeNames = sizeNamesOf(definition);
  }

  /** The values that are no length or count. */
  get values(): Choice[] {
    return this.best.choices.filter(({ name }) => !this.sizeNames.has(name));
  }

  /** The values that could be simpler. */
  get unsettled(): Choice[] {
    return this.values.filter((choice) => !isSimplest(choice));
  }

  /** Tries the edits of the best input in turn, and keeps the first that fails. */
  *first(edits: Iterable<Edit | undefined>): Steps<boolean> {
    for (const edit of edits) {
      const drawn = edit && redraw(this.definition, this.best, edit);
      if (yield* this.#tryAll(this.#isWorthTrying(drawn) ? [drawn] : [])) return true;
    }
    return false;
  }

  /** Tries up to `runs` of these inputs, several at once, and keeps the first that fails. */
  *search(inputs: Iterable<Drawn | undefined>, runs: number): Steps<boolean> {
    const batch: Drawn[] = [];
    let left = runs;
    for (const drawn of inputs) {
      if (!this.#isWorthTrying(drawn)) continue;
      if (batch.push(drawn) === BATCH && (yield* this.#tryAll(batch.splice(0)))) return true;
      if (--left === 0) break;
    }
    return yield* this.#tryAll(batch);
  }

  #isWorthTrying(drawn: Drawn | undefined): drawn is Drawn {
    if (!drawn || compareChoices(drawn.choices, this.best.choices) >= 0) return false;
    const before = this.#tried.size;
    return this.#tried.add(fingerprint(drawn.text)).size > before;
  }

  *#tryAll(batch: readonly Drawn[]): Steps<boolean> {
    this.#work += this.best.choices.length;
    if (batch.length === 0 && this.#work < VALUES_BETWEEN_PAUSES) return false;
    this.#work = 0;
    const index = yield batch.map(({ text }) => text);
    const failing = batch[index];
    if (!failing) return false;
    // What followed it in the batch has no answer yet.
    for (const { text } of batch.slice(index + 1)) this.#tried.delete(fingerprint(text));
    this.best = failing;
    return true;
  }
}

/** An edit that gives each of these choices a new value. */
export function setting(choices: readonly Choice[], valueFor: (choice: Choice, index: number) => bigint): Edit {
  return { values: new Map(choices.map((choice, index) => [choice, valueFor(choice, index)])) };
}

/** Up to `most` of the numbers below `count`, evenly spread, with both ends. */
export function spread(count: number, most: number): number[] {
  const taken = Math.min(count, most);
  return Array.from({ length: taken }, (_, step) => Math.round((step * (count - 1)) / Math.max(taken - 1, 1)));
}
