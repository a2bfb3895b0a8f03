/** The operations of `stress` and the shrinker on a problem's TypeScript. They run in its thread. */
import type { Scale } from '../../../generators/format/random-chooser.js';
import { recipesOf } from '../../../generators/recipes/recipes.js';
import { shrink } from '../../../generators/shrink/shrink.js';
import type { Steps } from '../../../generators/shrink/shrinking.js';
import { isWithinScale, scaleOf, StressInputs } from '../../../generators/stress/inputs.js';
import { type Bundle, loadExports, loadFormat, parseInput } from './modules.js';

let inputs: StressInputs | undefined;
let steps: Steps | undefined;

export async function startDrawing(format: Bundle | undefined, generators: readonly Bundle[]): Promise<void> {
  const recipeMaps = await Promise.all(
    generators.map(async (generator) => recipesOf((await loadExports(generator)).default)),
  );
  const recipes = recipeMaps.flatMap((map) => [...map.values()]);
  inputs = new StressInputs(format && (await loadFormat(format)), recipes);
}

/** Follows `startDrawing`. */
export function draw(seed: number, from: number, count: number, caps: Scale): string[] {
  return Array.from({ length: count }, (_, step) => (inputs as StressInputs).at(seed, from + step, caps));
}

export async function measure(format: Bundle, text: string): Promise<Scale> {
  return scaleOf(await loadFormat(format), text);
}

export async function fits(format: Bundle, text: string, caps: Scale): Promise<boolean> {
  return isWithinScale(await loadFormat(format), text, caps);
}

export async function startShrinking(format: Bundle, text: string): Promise<void> {
  steps = shrink(await loadFormat(format), text);
}

/** Follows `startShrinking`. It is told which of the last candidates was the first to fail, or -1. */
export function nextCandidates(failing: number): readonly string[] | undefined {
  return (steps as Steps).next(failing).value ?? undefined;
}

export async function explain(reference: Bundle, format: Bundle | undefined, text: string): Promise<string> {
  const { explain: reasonFor } = await loadExports(reference);
  if (typeof reasonFor !== 'function') return '';
  return (reasonFor as (input: unknown) => string)(await parseInput(format, text)).trim();
}
