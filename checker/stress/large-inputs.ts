/**
 * Runs a submission alone on a format's largest inputs, in several shapes. It then climbs: it changes the slowest recipe
 * in one place at a time, and keeps each change that takes more CPU time.
 */
import { Random } from '../../generators/base/random.js';
import { type Shape, SHAPES } from '../../generators/format/source.js';
import type { LargeInput } from '../../generators/stress/large.js';
import { type LargeRecipe, printShapes } from '../../generators/stress/large-recipe.js';
import { inOrder } from '../base/in-order.js';
import { digest } from '../cache/cache.js';
import type { Recipe } from '../judge/result.js';
import type { CoverageTracker } from './coverage.js';
import { describeGrowth, type Timing } from './growth.js';
import type { InputFormat } from './input-format.js';
import type { Budget } from './search.js';
import type { Candidate, Skip, Trial, Trials } from './trials.js';

const FIRST_SHAPES: readonly Shape[] = ['random', 'max', 'sorted', 'reversed', 'long', 'equal', 'min', 'extremes'];
const MIN_RECIPES = 5;
/** The reference answers every input this short. Of longer ones it answers only these shapes, and only at the end. */
const SHORT_BYTES = 16 * 1024;
const COMPARED_SHAPES: readonly Shape[] = ['max', 'random'];
/** A shorter time is mostly noise, and too far from any limit to be worth climbing from. */
const MIN_CLIMBED_SHARE = 0.02;
/** A large input may have a few more values than the largest stored test, whose sizes it can't hit exactly. */
const VALUE_SLACK = 1.1;
const GROWTH_STEPS = 10;
const MEASURABLE_MS = 200;

export interface LargeFailure {
  readonly trial: Trial;
  readonly recipe: LargeRecipe;
  readonly input: LargeInput;
}

interface RoundOptions {
  /** So many recipes are tried even when time is up. */
  readonly minCount?: number;
  /** With 1, a recipe is not drawn before the last has run. */
  readonly ahead?: number;
  readonly comparesLong?: boolean;
}

/** The most values that a large input may have. An inferred format says too little about how its sizes combine. */
export function limitValues({ inferred }: InputFormat): number | undefined {
  return inferred && Math.ceil(VALUE_SLACK * inferred.maxValues);
}

export class LargeInputs {
  readonly #tried = new Set<string>();
  #slowest: LargeFailure | undefined;
  #deadline = Infinity;
  #compares = false;

  constructor(
    private readonly trials: Trials,
    private readonly format: InputFormat,
    private readonly base: Pick<LargeRecipe, 'seed' | 'maxSize'>,
    private readonly coverage: CoverageTracker,
  ) {}

  /** `runs` is the most steps of the climb. If `compares`, the reference answers some of the inputs. */
  async search({ runs, deadline }: Budget, compares: boolean): Promise<LargeFailure | undefined> {
    this.#deadline = deadline;
    this.#compares = compares && this.trials.reference !== undefined;
    const toRecipes = (shapes: readonly Shape[]): LargeRecipe[] =>
      shapes.map((shape) => ({ ...this.base, shape, shapes: {} }));
    return (
      (await this.#tryEach(toRecipes(FIRST_SHAPES), { minCount: MIN_RECIPES })) ??
      (await this.#tryEach(this.#listSizeChanges())) ??
      (await this.#tryEach(this.#compares ? toRecipes(COMPARED_SHAPES) : [], { comparesLong: true })) ??
      (await this.#tryEach(this.#climb(runs), { ahead: 1 }))
    );
  }

  /** The recipe of a failure, with how the time grows if that is a TLE. */
  async describe({ trial, recipe, input }: LargeFailure): Promise<Recipe> {
    const { cap, description, sizeName = 'n' } = input;
    const failed = { size: input.size, cpuMs: this.trials.submission.runner.timeLimitMs };
    const growth =
      trial.result.verdict === 'TLE' ? describeGrowth(await this.#measure(recipe, input), failed, sizeName) : undefined;
    return {
      description,
      seed: recipe.seed,
      shape: printShapes(recipe),
      maxSize: Number.isFinite(recipe.maxSize) ? cap : null,
      growth,
    };
  }

  /** The same recipe at sizes that double, until a run is long enough to measure. */
  async #measure(recipe: LargeRecipe, { size }: LargeInput): Promise<Timing[]> {
    const timings: Timing[] = [];
    const sizes = new Set(
      Array.from({ length: GROWTH_STEPS }, (_, step) => Math.ceil(size / 2 ** (GROWTH_STEPS - step))),
    );
    for (const maxSize of size > 1 ? [1, ...sizes] : []) {
      const input = await this.#draw({ ...recipe, maxSize });
      if (!input || input.size <= (timings.at(-1)?.size ?? 0)) continue;
      const { result } = await this.trials.runAlone(this.#toCandidate(input));
      timings.push({ size: input.size, cpuMs: result.cpuMs, isCut: result.verdict !== 'AC' });
      if (result.verdict !== 'AC' || result.cpuMs - (timings[0]?.cpuMs ?? 0) >= MEASURABLE_MS) break;
    }
    return timings;
  }

  /** With several sizes, one that is small can leave more room for the others, as with one case instead of many. */
  *#listSizeChanges(): Generator<LargeRecipe> {
    const { recipe, input } = this.#slowest ?? {};
    const sizeNames = input?.sizeNames ?? [];
    for (const name of recipe && sizeNames.length > 1 ? sizeNames.slice(0, 2) : [])
      yield { ...(recipe as LargeRecipe), shapes: { [name]: 'min' } };
  }

  *#climb(steps: number): Generator<LargeRecipe> {
    const random = new Random(`climb ${this.base.seed}`);
    const minMs = MIN_CLIMBED_SHARE * this.trials.submission.runner.timeLimitMs;
    for (let step = 0; step < steps && this.#slowest && this.#slowest.trial.result.cpuMs >= minMs; step++) {
      const { recipe, input } = this.#slowest;
      const name = random.pick([...input.sizeNames, ...input.names, ...input.names]);
      const shape = random.pick<Shape>(input.sizeNames.includes(name) ? ['min', 'few', 'max'] : SHAPES);
      yield { ...recipe, shapes: { ...recipe.shapes, [name]: shape } };
    }
  }

  async #tryEach(recipes: Iterable<LargeRecipe>, options: RoundOptions = {}): Promise<LargeFailure | undefined> {
    const { minCount = 0, ahead = 2, comparesLong = false } = options;
    const deadline = this.#deadline;
    function* listInTime(): Generator<LargeRecipe> {
      let count = 0;
      for (const recipe of recipes) {
        if (count++ >= minCount && performance.now() >= deadline) return;
        yield recipe;
      }
    }
    const drawn = inOrder(listInTime(), ahead, async (recipe) => ({ recipe, input: await this.#draw(recipe) }));
    for await (const { recipe, input } of drawn) {
      const trial = input && (await this.#try(input, comparesLong || input.text.length <= SHORT_BYTES));
      if (!input || typeof trial !== 'object') continue;
      if (trial.result.verdict !== 'AC') return { trial, recipe, input };
      this.coverage.addPass(trial, input.sizeName === undefined ? 0 : input.size);
      this.trials.release(trial);
      if (trial.result.cpuMs > (this.#slowest?.trial.result.cpuMs ?? -1)) this.#slowest = { trial, recipe, input };
    }
    return undefined;
  }

  /** Undefined if the same has been done already. */
  async #try(input: LargeInput, mayCompare: boolean): Promise<Trial | Skip | undefined> {
    const compares = mayCompare && this.#compares;
    const key = digest(input.text, compares);
    if (this.#tried.has(key)) return undefined;
    this.#tried.add(key);
    const candidate = this.#toCandidate(input);
    const compared = compares ? await this.trials.try(candidate) : undefined;
    if (compared === 'too large') this.#compares = false;
    return this.#compares && compared ? compared : this.trials.tryAlone(candidate);
  }

  async #draw(recipe: LargeRecipe): Promise<LargeInput | undefined> {
    const { bundle } = this.format;
    const input = await this.trials.tools.thread.call(bundle, 'drawLargest', bundle, recipe, limitValues(this.format));
    return typeof input === 'string' ? undefined : input;
  }

  #toCandidate({ text }: LargeInput): Candidate {
    return { input: Buffer.from(text), name: 'a large input', isGuessed: this.format.inferred !== undefined };
  }
}
