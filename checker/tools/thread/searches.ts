/** The operations of inference, `stress` and the shrinker. They run in the problem's thread. */
import { closeSync, openSync, readSync } from 'node:fs';
import { linesToText } from '../../../generators/base/lines.js';
import { Random } from '../../../generators/base/random.js';
import type { Format } from '../../../generators/format/format.js';
import type { Scale } from '../../../generators/format/random-chooser.js';
import { FormatError } from '../../../generators/format/source.js';
import { type Inference, inferFormat } from '../../../generators/infer/infer.js';
import type { Example } from '../../../generators/infer/structure/token-reader.js';
import { type Recipe, recipesOf } from '../../../generators/recipes/recipes.js';
import { shrink } from '../../../generators/shrink/shrink.js';
import type { Steps } from '../../../generators/shrink/shrinking.js';
import { shrinkText } from '../../../generators/shrink/text.js';
import {
  type DrawnInput,
  findLargestSize,
  isWithinScale,
  scaleOf,
  StressInputs,
} from '../../../generators/stress/inputs.js';
import { drawLarge, type LargeInput } from '../../../generators/stress/large.js';
import type { LargeRecipe } from '../../../generators/stress/large-recipe.js';
import { type Bundle, loadExports, loadFormat, parseInput } from './modules.js';

/** An input to infer a format from: its bytes, or the file that holds them. */
export interface NamedInput {
  readonly name: string;
  readonly content: Uint8Array | { readonly path: string; readonly length: number };
}

export interface DrawingSources {
  readonly format: Bundle | undefined;
  readonly isInferred: boolean;
  readonly relaxed: Bundle | undefined;
  readonly generators: readonly Bundle[];
  readonly tests: readonly string[];
  /** For each of the generators, the only tests to draw from. */
  readonly recipeNames?: readonly (readonly string[] | undefined)[];
  /** A subtask's format, which the generators' inputs may not have. */
  readonly restricted?: Bundle | undefined;
}

const MAX_REPLACED_SIZE = 30;

let inputs: StressInputs | undefined;
/** A drawn input that lacks this format is left out. */
let filter: Format<unknown> | undefined;
let steps: Steps | undefined;

/** Undefined if the work throws a `FormatError`. */
function unlessInvalid<Value>(work: () => Value): Value | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof FormatError) return undefined;
    throw error;
  }
}

function toExample({ name, content }: NamedInput): Example {
  const read: Example['read'] = (buffer, position) => {
    if (content instanceof Uint8Array) {
      const part = content.subarray(position, position + buffer.length);
      buffer.set(part);
      return part.length;
    }
    const file = openSync(content.path, 'r');
    try {
      return readSync(file, buffer, 0, buffer.length, position);
    } finally {
      closeSync(file);
    }
  };
  return { name, size: content.length, read };
}

export function infer(tests: readonly NamedInput[]): Inference {
  return inferFormat(tests.map(toExample));
}

function isValid(format: Format<unknown>, text: string): boolean {
  return unlessInvalid(() => (format.validate(text), true)) ?? false;
}

/** An input that lies outside the subtask is replaced by one that is drawn inside it. */
function keepInside(recipe: Recipe, format: Format<unknown>): Recipe {
  const make: Recipe['make'] = (random) => {
    const text = linesToText(recipe.make(random));
    return isValid(format, text) ? text : format.draw(random, Math.min(recipe.size ?? 1, MAX_REPLACED_SIZE));
  };
  return { ...recipe, make };
}

export async function startDrawing(sources: DrawingSources): Promise<void> {
  const { isInferred, relaxed, generators, tests, recipeNames } = sources;
  const recipeMaps = await Promise.all(
    generators.map(async (generator) => recipesOf((await loadExports(generator)).default)),
  );
  const recipes = recipeMaps.flatMap((map, index) =>
    [...map].flatMap(([name, recipe]) => (recipeNames?.[index]?.includes(name) === false ? [] : recipe)),
  );
  const format = sources.format && (await loadFormat(sources.format));
  const restricted = sources.restricted && (await loadFormat(sources.restricted));
  filter = format ? undefined : restricted;
  inputs = new StressInputs({
    format,
    isInferred,
    relaxed: relaxed && (await loadFormat(relaxed)),
    recipes: format && restricted ? recipes.map((recipe) => keepInside(recipe, restricted)) : recipes,
    tests,
  });
}

/** Follows `startDrawing`. */
export function draw(seed: number, from: number, count: number, caps: Scale): (DrawnInput | undefined)[] {
  return Array.from({ length: count }, (_, step) => {
    const drawn = (inputs as StressInputs).at(seed, from + step, caps);
    return drawn && filter && !isValid(filter, drawn.text) ? undefined : drawn;
  });
}

export async function drawOne(format: Bundle, seed: string, size: number): Promise<string> {
  return (await loadFormat(format)).draw(new Random(seed), size);
}

/** A message if the recipe gives no valid input. */
export async function drawLargest(
  format: Bundle,
  recipe: LargeRecipe,
  maxValues?: number,
): Promise<LargeInput | string> {
  const { definition } = await loadFormat(format);
  try {
    return drawLarge(definition, recipe, maxValues);
  } catch (error) {
    if (error instanceof FormatError) return error.reason;
    throw error;
  }
}

/** Undefined if the input does not have the format, whatever its spacing. */
export async function measure(format: Bundle, text: string): Promise<Scale | undefined> {
  const loaded = await loadFormat(format);
  return unlessInvalid(() => scaleOf(loaded, text));
}

/** The largest length or count of the input, if it has the format and that has any. */
export async function findSize(format: Bundle, text: string): Promise<number | undefined> {
  const loaded = await loadFormat(format);
  return unlessInvalid(() => findLargestSize(loaded, text));
}

export async function fits(format: Bundle, text: string, caps: Scale): Promise<boolean> {
  return isWithinScale(await loadFormat(format), text, caps);
}

/** Without a format, it shrinks the input as text. */
export async function startShrinking(format: Bundle | undefined, text: string): Promise<void> {
  steps = format ? shrink(await loadFormat(format), text) : shrinkText(text);
}

/**
 * Follows `startShrinking`. It is told which of the last candidates was the first to fail, or -1. There are none if the
 * input does not have the format.
 */
export function nextCandidates(failing: number): readonly string[] | undefined {
  return unlessInvalid(() => (steps as Steps).next(failing).value ?? undefined);
}

export async function explain(reference: Bundle, format: Bundle | undefined, text: string): Promise<string> {
  const { explain: reasonFor } = await loadExports(reference);
  if (typeof reasonFor !== 'function') return '';
  return (reasonFor as (input: unknown) => string)(await parseInput(format, text)).trim();
}
