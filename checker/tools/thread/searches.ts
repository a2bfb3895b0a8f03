/** What only `stress` and the shrinker ask of a problem's TypeScript. These run in its thread. */
import type { Scale } from '../../../generators/format/random-chooser.js';
import { recipesOf } from '../../../generators/recipes/recipes.js';
import { shrink } from '../../../generators/shrink/shrink.js';
import type { Steps } from '../../../generators/shrink/shrinking.js';
import { isWithinScale, scaleOf, StressInputs } from '../../../generators/stress/inputs.js';
import { type Bundle, exportsOf, formatIn, parsed } from './modules.js';

let inputs: StressInputs | undefined;
let steps: Steps | undefined;

export async function startDrawing(format: Bundle | undefined, generators: readonly Bundle[]): Promise<void> {
  const books = await Promise.all(generators.map(async (generator) => recipesOf((await exportsOf(generator)).default)));
  const recipes = books.flatMap((book) => [...book.values()]);
  inputs = new StressInputs(format && (await formatIn(format)), recipes);
}

/** Follows `startDrawing`. */
export function draw(seed: number, from: number, count: number, most: Scale): string[] {
  return Array.from({ length: count }, (_, step) => (inputs as StressInputs).at(seed, from + step, most));
}

export async function measure(format: Bundle, text: string): Promise<Scale> {
  return scaleOf(await formatIn(format), text);
}

export async function fits(format: Bundle, text: string, most: Scale): Promise<boolean> {
  return isWithinScale(await formatIn(format), text, most);
}

export async function startShrinking(format: Bundle, text: string): Promise<void> {
  steps = shrink(await formatIn(format), text);
}

/** Follows `startShrinking`. It is told which of the last candidates was the first to fail, or -1. */
export function nextCandidates(failing: number): readonly string[] | undefined {
  return (steps as Steps).next(failing).value ?? undefined;
}

export async function explain(reference: Bundle, format: Bundle | undefined, text: string): Promise<string> {
  const { explain: reasonFor } = await exportsOf(reference);
  if (typeof reasonFor !== 'function') return '';
  return (reasonFor as (input: unknown) => string)(await parsed(format, text)).trim();
}
