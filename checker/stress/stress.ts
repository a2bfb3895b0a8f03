import { randomInt } from 'node:crypto';
import { type Content, haveSameBytes, readPreview } from '../base/content.js';
import { JudgeError, markHandled, UsageError } from '../base/errors.js';
import { createResultHeading, type JudgeEvent, type Result } from '../judge/result.js';
import { deriveTimeLimit } from '../judge/time-limit.js';
import type { Problem } from '../problem/problem.js';
import { applyBuildFlags, checkBuildFlags } from '../program/build-flags.js';
import { CompileError } from '../program/compile.js';
import { streamEvents } from '../program/events.js';
import type { SourceFile } from '../program/source-file.js';
import type { WorkspaceOptions } from '../program/workspace.js';
import { applyOverrides, type Overrides } from '../readers/overrides.js';
import { identifySource } from '../tools/identify-source.js';
import { ProblemTools } from '../tools/problem-tools.js';
import { createCounterexample } from './counterexample.js';
import type { Coverage } from './coverage.js';
import { findFormatFor } from './generator-format.js';
import type { InputKnowledge, KnownSubtask } from './input-format.js';
import { InputSource } from './input-source.js';
import { type LargeFailure, LargeInputs } from './large-inputs.js';
import { findSavedFailure } from './regressions.js';
import { LazyScreen } from './screen.js';
import { type Budget, Search } from './search.js';
import { findShortestFailure } from './shortest-failure.js';
import { isRepeatable, isShrinkable, shrinkFailure } from './shrink.js';
import { learnSubtaskInputs, requireKnowable, type SubtaskOptions } from './subtask.js';
import { ReferenceFault, type Trial, Trials } from './trials.js';
import { listTestGroups } from './validity.js';

/** A generator's argument is the seed plus the run, and many read it into 32 bits. */
export const SEEDS = 1e9;
/** The largest inputs are tried after this many runs, whose sizes reach about 1,000, or after a third of the time. */
export const RUNS_BEFORE_LARGE = 96;
const DEFAULT_SECONDS = 10;
const RUNS_PER_CLIMBING_STEP = 50;
const MAX_CLIMBING_STEPS = 200;
const REPORT_MS = 100;

export interface StressOptions extends WorkspaceOptions, Overrides, SubtaskOptions {
  readonly runs?: number | undefined;
  readonly seconds?: number | undefined;
  readonly seed?: number | undefined;
  /** The largest that a length or a count may be. */
  readonly maxSize?: number | undefined;
  readonly reference?: string | undefined;
  readonly language?: string | undefined;
  readonly debug?: boolean | undefined;
  readonly shrink?: boolean | undefined;
  /** The failure is to be kept as a test, so a generator's input is not shrunk by a guess. */
  readonly save?: boolean | undefined;
}

/** What `stress --json` prints. */
export interface StressResult extends Omit<Result, 'tests'> {
  readonly runs: number;
  readonly seed: number;
  /** The time that the runs took, without compiling and shrinking. */
  readonly seconds: number;
  /** The saved test that it failed, if the failure is not a new one. */
  readonly test?: string;
  /** True if the failure is on one of the largest inputs, which `runs` does not count. */
  readonly isLarge?: true;
  /** Only if it found no failure. */
  readonly coverage?: Coverage;
  readonly warnings: readonly string[];
}

/** Each event with a result holds all that is known so far. */
export type StressEvent =
  | Exclude<JudgeEvent, { result: Result }>
  | { readonly type: 'searching' | 'verdict' | 'shrinking' | 'result'; readonly result: StressResult };

interface Parts {
  readonly known: InputKnowledge;
  readonly source: InputSource;
  readonly trials: Trials;
  readonly screen: LazyScreen;
  readonly search: Search;
  /** Only where inputs are drawn by a format. */
  readonly large: LargeInputs | undefined;
}

function describeInput(input: Content): string {
  return `The input:\n${readPreview(input)}`;
}

/** One submission's stress test. */
class StressTest {
  #result: StressResult;
  #subtask: KnownSubtask | undefined;
  #startedAt = 0;
  #reportedAt = 0;

  constructor(
    private readonly tools: ProblemTools,
    private readonly file: SourceFile,
    private readonly options: StressOptions,
    private readonly emit: (event: StressEvent) => void,
  ) {
    this.#result = {
      ...createResultHeading(tools.problem, file),
      verdict: 'AC',
      message: '',
      score: null,
      runs: 0,
      seed: options.seed ?? randomInt(SEEDS),
      seconds: 0,
      counterexample: null,
      warnings: [],
    };
  }

  async run(): Promise<void> {
    try {
      this.#report('result', await this.#findFailure());
    } catch (error) {
      if (!(error instanceof CompileError || error instanceof JudgeError)) throw error;
      const blame = error instanceof ReferenceFault && `the reference is at fault, not the submission.\n`;
      const message = blame ? `${blame}${error.message}\n${describeInput(error.input)}` : error.message;
      this.#report('result', { verdict: error instanceof CompileError ? 'CE' : 'JE', message, counterexample: null });
    }
  }

  #report(type: 'searching' | 'verdict' | 'shrinking' | 'result', changes: Partial<StressResult>): void {
    const group = this.#subtask?.folder;
    const filed = group !== undefined &&
      changes.counterexample && { counterexample: { ...changes.counterexample, group } };
    this.emit({ type, result: (this.#result = { ...this.#result, ...changes, ...filed }) });
  }

  #warn(message: string): void {
    if (this.#result.warnings.includes(message)) return;
    this.#result = { ...this.#result, warnings: [...this.#result.warnings, message] };
    this.emit({ type: 'warning', message });
  }

  async #open(): Promise<Parts> {
    const { tools, file, options } = this;
    const onCompile = (): void => this.emit({ type: 'compiling', submission: file.path });
    const learning = learnSubtaskInputs(tools, options);
    const tests = markHandled(learning.then(({ tests }) => ({ tests, groups: listTestGroups(tests) })));
    const opening = markHandled(Trials.open(tools, file, tests, { ...options, onCompile }));
    const known = await learning;
    const hasValidator = tools.problem.validation.validators.length > 0 && (await opening).validity.isDecisive;
    this.#subtask = known.subtask;
    if (known.subtask) requireKnowable(known.subtask, hasValidator);
    if (options.save && known.subtask?.patterns && known.subtask.folder === undefined)
      this.#warn(`a saved test joins subtask ${known.subtask.name} only once its "tests" list it.`);
    const source = await InputSource.open(tools, known, { ...options, seed: this.#result.seed, hasValidator });
    if (options.maxSize !== undefined && !source.format && !source.draws)
      throw new UsageError('--max-size needs a format to tell sizes by. Give --input beside --generator.');
    for (const program of source.draws ? [] : source.programs) {
      if (!haveSameBytes(await source.generate(program, 0), await source.generate(program, 0)))
        this.#warn('the generator gives different inputs for one seed, so a failure may not replay.');
    }
    const trials = await opening;
    for (const warning of trials.validity.warnings) this.#warn(warning);
    if (!trials.reference)
      this.#warn('there is no reference, so outputs are not checked. Give --reference to find a WA.');
    const screen = new LazyScreen(trials);
    const caps = { size: options.maxSize ?? Infinity, bits: Infinity };
    const listener = { onRun: () => this.#reportProgress(search), warn: (message: string) => this.#warn(message) };
    const search: Search = new Search(trials, source, screen, caps, listener);
    const base = { seed: this.#result.seed, maxSize: caps.size };
    const large =
      known.format && source.draws && tools.problem.io.kind !== 'interactive'
        ? new LargeInputs(trials, known.format, base, search.coverage)
        : undefined;
    return { known, source, trials, screen, search, large };
  }

  #measureProgress({ runs }: Search): Partial<StressResult> {
    return { runs, seconds: Math.round(performance.now() - this.#startedAt) / 1000 };
  }

  #reportProgress(search: Search): void {
    if (performance.now() - this.#reportedAt < REPORT_MS) return;
    this.#reportedAt = performance.now();
    this.#report(this.#result.verdict === 'AC' ? 'searching' : 'shrinking', this.#measureProgress(search));
  }

  /** Small inputs come first, then the largest, and then all sizes for the rest of the budget. */
  async #search(
    { search, large, screen }: Parts,
    { runs, deadline }: Budget,
  ): Promise<Trial | LargeFailure | undefined> {
    if (!large) return search.next({ runs, deadline });
    const third = (deadline - this.#startedAt) / 3;
    const { caps } = search;
    const early = await search.next({ runs: Math.min(runs, RUNS_BEFORE_LARGE), deadline: this.#startedAt + third });
    if (early) return early;
    const rest = { runs, deadline };
    if (search.isWorthScreening(rest)) void screen.prepare();
    const steps = Math.min(Math.floor(runs / RUNS_PER_CLIMBING_STEP), MAX_CLIMBING_STEPS);
    const failure = await large.search({ runs: steps, deadline: performance.now() + third }, search.caps === caps);
    return failure ?? (search.runs < runs && performance.now() < deadline ? search.next(rest) : undefined);
  }

  async #findFailure(): Promise<Partial<StressResult>> {
    const parts = await this.#open();
    const { trials, search, large, known } = parts;
    const { runs = Infinity, seconds = runs === Infinity ? DEFAULT_SECONDS : Infinity } = this.options;
    const written = known.format?.inferred ? undefined : known.format?.bundle;
    const saved = known.subtask?.patterns ? undefined : await findSavedFailure(trials, written);
    this.#startedAt = this.#reportedAt = performance.now();
    const budget = { runs, deadline: this.#startedAt + 1000 * seconds };
    const found =
      saved ??
      (await this.#search(parts, budget).finally(() => this.#report('searching', this.#measureProgress(search))));
    search.warnIfConstant();
    if (!found) return this.#summarizePass(parts);
    const failure = 'trial' in found ? found.trial : found;
    const { verdict, message } = failure.result;
    if (verdict === 'JE') throw new JudgeError(`${message}\n${describeInput(failure.test.input)}`);
    const counterexample = await createCounterexample(trials, failure, known.format);
    const origin = { ...(saved && { test: saved.test.name }), ...('trial' in found && { isLarge: true as const }) };
    this.#report('verdict', { verdict, message, counterexample, ...origin });
    if (!(await isRepeatable(trials, failure))) return { flaky: true };
    if (this.options.shrink !== false && isShrinkable(verdict))
      return this.#shrink(parts, failure, saved ? undefined : budget);
    return large && 'trial' in found
      ? { counterexample: { ...counterexample, recipe: await large.describe(found) } }
      : {};
  }

  async #summarizePass({ search: { coverage, runs }, trials, known }: Parts): Promise<Partial<StressResult>> {
    if (coverage.discarded > 0 && coverage.valid === 0) {
      const reason = trials.validity.lastRejection ?? 'the reference refused them, or crashed';
      throw new JudgeError(`none of the ${runs} inputs was valid: ${reason}`);
    }
    if (known.subtask && coverage.valid === 0)
      throw new JudgeError(`none of the ${runs} inputs was in subtask ${known.subtask.name}`);
    return { coverage: await coverage.summarize(this.tools, known.format) };
  }

  /** `budget` is given if the search may go on. */
  async #shrink(parts: Parts, first: Trial, budget: Budget | undefined): Promise<Partial<StressResult>> {
    const { trials, search, source, known, screen } = parts;
    const isInteractive = this.tools.problem.io.kind === 'interactive';
    const isDrawnByFormat = known.format && (!known.format.inferred || first.isGuessed);
    const failure =
      isDrawnByFormat || first.isGuessed || !budget
        ? first
        : await findShortestFailure(trials, search, first, budget, (shorter) => this.#report('shrinking', shorter));
    if (!isDrawnByFormat && budget) this.#report('shrinking', this.#measureProgress(search));
    const mayGuess = trials.validity.isDecisive || !this.options.save;
    if (isInteractive || known.subtask?.patterns || (!isDrawnByFormat && !mayGuess)) return {};
    const format = await findFormatFor(trials, source, known, failure);
    if (!format && !trials.validity.isDecisive) return {};
    return shrinkFailure(trials, failure, {
      format,
      screen,
      onProgress: (finding) => this.#report('shrinking', finding),
    });
  }
}

/** Draws inputs until the submission fails or the budget is spent, and shrinks the failure. */
export function stress(
  problem: Problem,
  submission: string,
  options: StressOptions,
): AsyncGenerator<StressEvent, void> {
  const userPrograms = [options.reference, options.generator];
  const problemFolders = problem.origin.format === 'none' ? [] : [problem.folder];
  return streamEvents({ ...options, userPrograms }, problemFolders, async (workspace, emit) => {
    const file = applyBuildFlags(identifySource(problem, submission, workspace.languages, options.language), options);
    checkBuildFlags(options, [file]);
    const tools = await deriveTimeLimit(new ProblemTools(workspace, applyOverrides(problem, options)), (event) => {
      if (!('result' in event)) emit(event);
    });
    await new StressTest(tools, file, options, emit).run();
  });
}
