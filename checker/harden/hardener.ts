/** The steps of the search, and how its time is shared among them. */
import { contentToString } from '../base/content.js';
import { addRoundedGoals, findSpecialCases } from './beyond.js';
import { type Choice, Chooser, type GoalsByInput } from './choose.js';
import type { Clock, IsLate } from './clock.js';
import type { Wider } from './extrapolator.js';
import { Goals } from './goals.js';
import type { Prepared } from './prepare.js';
import { PresentTests } from './present-tests.js';
import { rebuildGaps } from './rebuild.js';
import { Search } from './search.js';
import { shrinkGaps } from './shrink.js';
import { type Input, isGap, passesAll, type Suspect } from './suspect.js';

/** Before the search, a mutant runs on only this many of the tests that need a process of their own. */
const FIRST_SLOW_TESTS = 6;
/** The inputs that may become tests: the first and the last that were drawn, and for each gap a few that catch it. */
const FIRST_CANDIDATES = 4000;
const LAST_CANDIDATES = 16;
const CANDIDATES_PER_GAP = 12;
/** Each gap that needs a process for each input is tried on this many of the others' inputs. */
const CROSS_RUNS = 32;
/** Of each kind of input beyond an inferred format, the share of the new tests that may be such. */
const GUESSED_SHARES = { rounded: 0.2, special: 0.1 };
/** Examining the chosen tests may go on for this long after time is up. */
const GRACE_MS = 1000;

export class Hardener {
  stage = '';
  readonly search: Search;
  readonly #present: PresentTests;
  readonly #beyond: Record<Wider, Input[]> = { rounded: [], relaxed: [], loose: [] };

  constructor(
    private readonly prepared: Prepared,
    private readonly clock: Clock,
  ) {
    this.search = new Search({ ...prepared, clock });
    this.#present = new PresentTests(prepared.screen);
  }

  get survivors(): Suspect[] {
    return this.prepared.suspects.filter(({ caughtBy }) => caughtBy === undefined);
  }

  get exposed(): Suspect[] {
    return this.survivors.filter(({ exposure }) => exposure);
  }

  get #hidden(): Suspect[] {
    return this.survivors.filter(({ exposure }) => !exposure);
  }

  get #gaps(): Suspect[] {
    return this.prepared.suspects.filter(isGap);
  }

  /** Each step gets a share of the time that is left, so what one does not need goes to the later ones. */
  async run(maxTests: number): Promise<Choice[]> {
    const { clock, search, prepared } = this;
    const present = this.#present;
    this.stage = 'running the tests';
    await present.runQuick(this.survivors, clock.allow(0.35));
    await present.runSlow(
      this.survivors,
      clock.allow(this.survivors.some(({ batch }) => batch) ? 0.25 : 0.5),
      FIRST_SLOW_TESTS,
    );
    const hasSlowTests = this.survivors.some((suspect) => !passesAll(suspect));
    this.stage = 'stressing the survivors';
    // A mutant that no test has had time for would most likely fail the first.
    const tested = this.survivors.filter(({ passed }) => passed.size > 0);
    await search.drawSmall(tested, clock.allow(hasSlowTests ? 0.35 : 0.5));
    // However few inputs the survivors had time for, there must be enough to choose from.
    await search.drawSmall([], clock.allow(0.08));
    for (const latitude of ['rounded', 'relaxed', 'loose'] as const) await this.#drawBeyond(latitude, clock.allow(0.1));
    await present.runSlow(this.exposed, clock.allow(0.5));
    this.stage = 'trying large inputs';
    await search.drawLarge(this.survivors, clock.allow(0.3));
    await present.runSlow(this.exposed, clock.allow(0.5));
    this.stage = 'shrinking';
    const catching = this.#listCatching();
    await prepared.pool.run(this.#gaps, catching, clock.allow(0.3), CROSS_RUNS);
    const shrunk = await shrinkGaps({ ...prepared, clock }, this.#gaps, search.drawn, clock.allow(0.6));
    this.stage = 'finishing the survivors';
    await search.confirmTimeouts(this.survivors, clock.allow(0.1));
    await present.runSlow(this.exposed, clock.allow(0.5));
    await rebuildGaps({ ...prepared, clock }, this.#gaps, [...catching, ...shrunk], clock.allow(0.6));
    await present.runSlow(this.survivors, clock.allow(0.6));
    this.stage = 'choosing tests';
    const { drawn } = search;
    const exposing = this.#gaps.flatMap(({ exposure }) => exposure?.input ?? []);
    const others = [...drawn.slice(0, FIRST_CANDIDATES), ...drawn.slice(-LAST_CANDIDATES)];
    return this.#choose([...exposing, ...shrunk, ...catching, ...others], maxTests);
  }

  async #drawBeyond(latitude: Wider, isLate: IsLate): Promise<void> {
    const { extrapolator, pool, approver, seed } = this.prepared;
    for await (const inputs of extrapolator?.draw(latitude, pool, seed, isLate) ?? []) {
      if (approver.judges.validity.isDecisive) await this.search.tryInputs(this.survivors, inputs, isLate);
      else {
        await pool.run(this.#hidden, inputs, isLate, CROSS_RUNS / 2);
        this.#beyond[latitude].push(...inputs);
      }
    }
  }

  /** For each gap, its exposing input and the last few that seem to catch it. */
  #listCatching(): Input[] {
    const gaps = this.#gaps;
    const catching = this.search.drawn.filter(({ catches }) => catches.size > 0);
    const others = gaps.flatMap((gap) => catching.filter(({ catches }) => catches.has(gap)).slice(-CANDIDATES_PER_GAP));
    return [...new Set([...gaps.flatMap(({ exposure }) => exposure?.input ?? []), ...others])];
  }

  /** Leaves out the inputs that have no answer, or that are tests already. */
  async #findGoals(goals: Goals, candidates: readonly Input[]): Promise<GoalsByInput> {
    const { pool, tests } = this.prepared;
    const lengths = new Set(candidates.map(({ bytes }) => bytes.length));
    const alike = tests.filter(({ input }) => lengths.has(input.length));
    const present = new Set(alike.map(({ input }) => contentToString(input)));
    const inputs = [...new Set(candidates)].filter(
      (one) => pool.answers.has(one) && !present.has(one.bytes.toString()),
    );
    const examples = inputs.map((input) => ({ input: input.bytes, answer: pool.answers.get(input) as Buffer }));
    const unreached = await goals.listUnreached(examples);
    return new Map(inputs.map((input, index) => [input, unreached[index] ?? []]));
  }

  async #choose(candidates: readonly Input[], maxTests: number): Promise<Choice[]> {
    const { goals, approver, extrapolator, tests, screen } = this.prepared;
    const { rounded, relaxed, loose } = this.#beyond;
    const inputs = await this.#findGoals(goals, candidates);
    const end = performance.now() + this.clock.remainingMs + GRACE_MS;
    const chooser = new Chooser(approver, this.#gaps, maxTests, () => performance.now() > end);
    await chooser.coverGaps(inputs);
    await chooser.coverGoals(
      findSpecialCases(relaxed, loose, this.#hidden),
      Math.ceil(GUESSED_SHARES.special * maxTests),
    );
    if (extrapolator && rounded.length > 0) {
      const wider = await Goals.open(screen.taskType.tools.thread, extrapolator.getBundle('rounded'), tests);
      const guessed = addRoundedGoals(await this.#findGoals(wider, rounded), this.#hidden);
      await chooser.coverGoals(guessed, Math.ceil(GUESSED_SHARES.rounded * maxTests));
    }
    await chooser.coverGoals(inputs);
    return chooser.choices;
  }
}
