/**
 * Test-case reduction in the style of Hypothesis. A failing input is parsed into a trace of choices, passes propose
 * edits to it, and each edit is replayed through the format, so only valid inputs are tried. A candidate is kept if it
 * is smaller and still fails, until no pass makes progress.
 */
import { type Format, traceOf } from '../format/format.js';
import { deleteLargeSpans, deleteItems, deleteLabels, mergeItems } from './delete.js';
import { minimizeValues } from './minimize.js';
import { redistributePairs } from './redistribute.js';
import { rearrange, sortLists } from './reorder.js';
import { tryRandom, trySimplest } from './search.js';
import { Shrinker, type Steps } from './shrinking.js';
import { simplifySpans, transformGroups } from './groups.js';

/** `breadth` limits how many positions of each kind the pass tries. */
type Pass = (shrinker: Shrinker, breadth: number) => Steps<unknown>;

const SHORT_INPUT_VALUES = 24;
const QUICK_SEARCH_RUNS = 40;
const LAST_SEARCH_RUNS = 200;

const EDIT_PASSES: readonly Pass[] = [
  sortLists,
  deleteItems,
  deleteLabels,
  mergeItems,
  simplifySpans,
  transformGroups,
  minimizeValues,
];

function* searchSmallInputs(shrinker: Shrinker): Steps {
  const runs = shrinker.best.choices.length <= SHORT_INPUT_VALUES ? LAST_SEARCH_RUNS : QUICK_SEARCH_RUNS;
  if (!(yield* trySimplest(shrinker, runs))) yield* tryRandom(shrinker, runs);
}

/** From cheapest to most expensive. A stage runs only when all earlier ones make no progress. */
const STAGES: readonly (readonly [breadth: number, passes: readonly Pass[]])[] = [
  [4, EDIT_PASSES],
  [32, [...EDIT_PASSES, rearrange, redistributePairs]],
  [0, [searchSmallInputs]],
  [256, [...EDIT_PASSES, redistributePairs]],
  [Infinity, EDIT_PASSES],
];

/**
 * Looks for a smaller failing input than `text`, which fails and has the format. Every input that it
 * yields is valid and smaller than the last that failed. It knows nothing of the problem.
 */
export function* shrink(format: Format<unknown>, text: string): Steps {
  const shrinker = new Shrinker(format.definition, { ...traceOf(format, text), text });
  const isLong = (): boolean => shrinker.best.choices.length > 8 * SHORT_INPUT_VALUES;
  // Most mistakes show on a tiny input, and finding one spares many runs on a large one.
  if (isLong()) yield* trySimplest(shrinker, QUICK_SEARCH_RUNS);
  if (isLong()) yield* deleteLargeSpans(shrinker);
  if (isLong()) yield* tryRandom(shrinker, QUICK_SEARCH_RUNS);
  for (let at = 0, stage; (stage = STAGES[at]);) {
    const before = shrinker.best;
    const [breadth, passes] = stage;
    for (const pass of passes) yield* pass(shrinker, breadth);
    at = shrinker.best === before ? at + 1 : 0;
  }
}
