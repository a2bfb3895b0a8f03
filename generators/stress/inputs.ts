/** Generates the inputs of a stress test, from a problem's format and its generators' recipes. */
import { drawAtRandom } from '../format/draw.js';
import { type Format, traceOf } from '../format/format.js';
import { type Lines, linesToText } from '../base/lines.js';
import { Random } from '../base/random.js';
import type { Scale } from '../format/random-chooser.js';
import { bitLength, simplestOf, valueOf } from '../shrink/order.js';
import { sizeNamesOf } from '../format/sizes.js';
import type { Recipe } from '../recipes/recipes.js';
import { MAX_SIZE, scaleAt } from './schedule.js';

const RECIPES_SAMPLED = 6;
/** A test of this many values is small whatever its counts are. */
const FEW_VALUES = 8;

/** The smallest scale that contains this input. A count that is at its minimum is ignored. */
export function scaleOf(format: Format<unknown>, text: string): Scale {
  const sizeNames = sizeNamesOf(format.definition);
  let size = 1;
  let bits = 0;
  for (const choice of traceOf(format, text).choices) {
    if (!sizeNames.has(choice.name)) bits = Math.max(bits, bitLength(valueOf(choice) - simplestOf(choice)));
    else if (choice.value > choice.min) size = Math.max(size, Number(choice.value));
  }
  return { size, bits };
}

export function isWithinScale(format: Format<unknown>, text: string, maxScale: Scale): boolean {
  if (maxScale.size === Infinity && maxScale.bits === Infinity) return true;
  const { size, bits } = scaleOf(format, text);
  return size <= maxScale.size && bits <= maxScale.bits;
}

function countValues(lines: Lines): number {
  if (typeof lines === 'string') return Math.ceil(lines.length / 2);
  return Array.isArray(lines) ? (lines as Lines[]).reduce<number>((sum, line) => sum + countValues(line), 0) : 1;
}

/** The input of each run of a stress test. It depends on the seed, the run and the caps alone. */
export class StressInputs {
  readonly #sizes = new Map<Recipe, number>();

  constructor(
    private readonly format: Format<unknown> | undefined,
    private readonly recipes: readonly Recipe[],
  ) {}

  at(seed: number, run: number, maxScale: Scale): string {
    const { format } = this;
    const random = new Random(`${seed} ${run}`);
    const scale = scaleAt(run, random, maxScale);
    if (!format) return this.#generate(this.#pickRecipe(random, scale.size) ?? this.#smallestRecipe(), random);
    const recipe = this.recipes.length > 0 && random.chance(0.5) && this.#pickRecipe(random, scale.size);
    const generated = recipe && this.#generate(recipe, random);
    return generated && isWithinScale(format, generated, maxScale)
      ? generated
      : drawAtRandom(format.definition, random, scale);
  }

  #generate({ make, origin }: Recipe, random: Random): string {
    try {
      const text = linesToText(make(random));
      this.format?.validate(text);
      return text;
    } catch (error) {
      if (error instanceof Error) error.cause = origin;
      throw error;
    }
  }

  /** One of the larger recipes that fit. */
  #pickRecipe(random: Random, size: number): Recipe | undefined {
    const picked = Array.from({ length: RECIPES_SAMPLED }, () => random.pick(this.recipes));
    const fitting = picked.filter((recipe) => this.#sizeOf(recipe) <= size);
    return fitting.slice(0, 2).sort((a, b) => this.#sizeOf(b) - this.#sizeOf(a))[0];
  }

  #smallestRecipe(): Recipe {
    return this.recipes.reduce((smallest, recipe) =>
      this.#sizeOf(recipe) < this.#sizeOf(smallest) ? recipe : smallest,
    );
  }

  /**
   * An edge case has no size, and a family's size may be a value rather than a length. Those are generated once and
   * measured.
   */
  #sizeOf(recipe: Recipe): number {
    if (recipe.size !== undefined && recipe.size <= MAX_SIZE) return recipe.size;
    const size = this.#sizes.get(recipe) ?? Math.min(countValues(recipe.make(new Random(0))) - FEW_VALUES, MAX_SIZE);
    this.#sizes.set(recipe, size);
    return size;
  }
}
