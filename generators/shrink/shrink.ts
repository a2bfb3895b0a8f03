import { type Format, traceOf } from '../format/format.js';
import { cutItems, dropItems, dropLabels, foldItems } from './drop.js';
import { lowerValues } from './lower.js';
import { tradePairs } from './pairs.js';
import { rearrange, sortLists } from './reorder.js';
import { tryRandom, trySimplest } from './search.js';
import { Shrinking, type Steps } from './shrinking.js';
import { flatten, mapTogether } from './together.js';

/** `breadth` is how many places of one kind it may try. */
type Pass = (shrinking: Shrinking, breadth: number) => Steps<unknown>;

const SHORT_INPUT = 24;
const QUICK_SEARCH_RUNS = 40;
const LAST_SEARCH_RUNS = 200;

const EDITS: readonly Pass[] = [sortLists, dropItems, dropLabels, foldItems, flatten, mapTogether, lowerValues];

function* searchAfresh(shrinking: Shrinking): Steps {
  const runs = shrinking.best.choices.length <= SHORT_INPUT ? LAST_SEARCH_RUNS : QUICK_SEARCH_RUNS;
  if (!(yield* trySimplest(shrinking, runs))) yield* tryRandom(shrinking, runs);
}

/** From cheap to dear. A stage is reached only when those before it change nothing. */
const STAGES: readonly (readonly [breadth: number, passes: readonly Pass[]])[] = [
  [4, EDITS],
  [32, [...EDITS, rearrange, tradePairs]],
  [0, [searchAfresh]],
  [256, [...EDITS, tradePairs]],
  [Infinity, EDITS],
];

/**
 * Looks for a smaller failing input than `text`, which fails and has the format. Every input that it
 * yields is valid and smaller than the last that failed. It knows nothing of the problem.
 */
export function* shrink(format: Format<unknown>, text: string): Steps {
  const shrinking = new Shrinking(format.definition, { ...traceOf(format, text), text });
  const isLong = (): boolean => shrinking.best.choices.length > 8 * SHORT_INPUT;
  // Most mistakes show on a tiny input, and finding one spares many runs on a large one.
  if (isLong()) yield* trySimplest(shrinking, QUICK_SEARCH_RUNS);
  if (isLong()) yield* cutItems(shrinking);
  if (isLong()) yield* tryRandom(shrinking, QUICK_SEARCH_RUNS);
  for (let at = 0, stage; (stage = STAGES[at]);) {
    const [before, [breadth, passes]] = [shrinking.best, stage];
    for (const pass of passes) yield* pass(shrinking, breadth);
    at = shrinking.best === before ? at + 1 : 0;
  }
}
