import { randomInt } from 'node:crypto';
import { haveSameBytes, readPreview } from '../base/content.js';
import { JudgeError, markHandled, UsageError } from '../base/errors.js';
import type { Finding, JudgeEvent, Result } from '../judge/result.js';
import { deriveTimeLimit } from '../judge/time-limit.js';
import type { Problem } from '../problem/problem.js';
import { CompileError } from '../program/compile.js';
import { streamEvents } from '../program/events.js';
import type { SourceFile } from '../program/source-file.js';
import type { WorkspaceOptions } from '../program/workspace.js';
import { applyOverrides, type Overrides } from '../readers/overrides.js';
import { identifySource } from '../tools/identify-source.js';
import { ProblemTools } from '../tools/problem-tools.js';
import { type InputOptions, InputSource } from './input-source.js';
import { findSavedFailure } from './regressions.js';
import { type Budget, Search } from './search.js';
import { isRepeatable, isShrinkable, shrinkFailure } from './shrink.js';
import { ReferenceFault, type Trial, Trials } from './trials.js';

/** A generator's argument is the seed plus the run, and many read it into 32 bits. */
const SEEDS = 1e9;
const DEFAULT_SECONDS = 10;
const RUNS_FOR_A_SHORTER_FAILURE = 1000;
const REPORT_MS = 100;

export interface StressOptions extends WorkspaceOptions, Overrides, InputOptions {
  readonly runs?: number | undefined;
  readonly seconds?: number | undefined;
  readonly seed?: number | undefined;
  /** The largest that a length or a count may be. */
  readonly maxSize?: number | undefined;
  readonly reference?: string | undefined;
  readonly language?: string | undefined;
  readonly debug?: boolean | undefined;
  readonly shrink?: boolean | undefined;
}

/** What `stress --json` prints. */
export interface StressResult extends Omit<Result, 'tests'> {
  readonly runs: number;
  readonly seed: number;
  /** The time that the runs took, without compiling and shrinking. */
  readonly seconds: number;
  /** The saved test that it failed, if the failure is not a new one. */
  readonly test?: string;
  readonly warnings: readonly string[];
}

/** Each event with a result holds all that is known so far. */
export type StressEvent =
  | Exclude<JudgeEvent, { result: Result }>
  | { readonly type: 'warning'; readonly message: string }
  | { readonly type: 'searching' | 'verdict' | 'shrinking' | 'result'; readonly result: StressResult };

/** One submission's stress test. */
class StressTest {
  #result: StressResult;

  constructor(
    private readonly tools: ProblemTools,
    private readonly file: SourceFile,
    private readonly options: StressOptions,
    private readonly emit: (event: StressEvent) => void,
  ) {
    this.#result = {
      problem: tools.problem.id,
      submission: file.path,
      language: file.language.id,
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
      const message = blame ? `${blame}${error.message}\nThe input:\n${readPreview(error.input)}` : error.message;
      this.#report('result', { verdict: error instanceof CompileError ? 'CE' : 'JE', message, counterexample: null });
    }
  }

  #report(type: 'searching' | 'verdict' | 'shrinking' | 'result', changes: Partial<StressResult>): void {
    this.emit({ type, result: (this.#result = { ...this.#result, ...changes }) });
  }

  #warn(message: string): void {
    if (this.#result.warnings.includes(message)) return;
    this.#result = { ...this.#result, warnings: [...this.#result.warnings, message] };
    this.emit({ type: 'warning', message });
  }

  async #open(): Promise<[InputSource, Trials]> {
    const { tools, file, options } = this;
    const onCompile = (): void => this.emit({ type: 'compiling', submission: file.path });
    const opening = markHandled(Trials.open(tools, file, { ...options, onCompile }));
    const source = await InputSource.open(tools, this.#result.seed, options);
    if (options.maxSize !== undefined && !source.format && !source.draws)
      throw new UsageError('--max-size needs a format to tell sizes by. Give --input beside --generator.');
    for (const program of source.draws ? [] : source.programs) {
      if (!haveSameBytes(await source.generate(program, 0), await source.generate(program, 0)))
        this.#warn('the generator gives different inputs for one seed, so a failure may not replay.');
    }
    return [source, await opening];
  }

  async #findFailure(): Promise<Partial<StressResult>> {
    const [source, trials] = await this.#open();
    const { runs = Infinity, seconds = runs === Infinity ? DEFAULT_SECONDS : Infinity, maxSize } = this.options;
    const saved = await findSavedFailure(trials, source.format);
    const startedAt = performance.now();
    const measureProgress = (): Partial<StressResult> => ({
      runs: search.runs,
      seconds: Math.round(performance.now() - startedAt) / 1000,
    });
    let reportedAt = startedAt;
    const onRun = (): void => {
      if (performance.now() - reportedAt < REPORT_MS) return;
      reportedAt = performance.now();
      this.#report(this.#result.verdict === 'AC' ? 'searching' : 'shrinking', measureProgress());
    };
    const caps = { size: maxSize ?? Infinity, bits: Infinity };
    const search = new Search(trials, source, caps, { onRun, warn: (message) => this.#warn(message) });
    const budget = { runs, deadline: startedAt + 1000 * seconds };
    const failure = saved ?? (await search.next(budget).finally(() => this.#report('searching', measureProgress())));
    search.warnIfConstant();
    if (!failure) return {};
    const { verdict, message } = failure.result;
    if (verdict === 'JE') throw new JudgeError(message);
    const found = { verdict, message, counterexample: await trials.createCounterexample(failure) };
    this.#report('verdict', { ...found, ...(saved && { test: saved.test.name }) });
    if (!(await isRepeatable(trials, failure))) return { flaky: true };
    if (this.options.shrink === false || !isShrinkable(verdict)) return {};
    if (source.format && this.tools.problem.io.kind !== 'interactive')
      return shrinkFailure(trials, source.format, failure, (finding) => this.#report('shrinking', finding));
    return source.format || saved
      ? {}
      : { ...(await this.#findShortestFailure(trials, search, failure, budget)), ...measureProgress() };
  }

  /** Without a format to shrink by, it draws on for a while and keeps the shortest input that fails in the same way. */
  async #findShortestFailure(
    trials: Trials,
    search: Search,
    first: Trial,
    { runs, deadline }: Budget,
  ): Promise<Partial<Finding>> {
    const budget = { runs: Math.min(runs, search.runs + RUNS_FOR_A_SHORTER_FAILURE), deadline };
    for (let best = first, next; (next = await search.next(budget, best.test.input.length));) {
      if (next.result.verdict !== first.result.verdict) continue;
      best = next;
      this.#report('shrinking', {
        message: best.result.message,
        counterexample: await trials.createCounterexample(best),
      });
    }
    search.warnIfConstant();
    return {};
  }
}

/** Draws inputs until the submission fails or the budget is spent, and shrinks the failure. */
export function stress(
  problem: Problem,
  submission: string,
  options: StressOptions,
): AsyncGenerator<StressEvent, void> {
  return streamEvents(options, problem.origin.format === 'none' ? [] : [problem.folder], async (workspace, emit) => {
    const file = identifySource(problem, submission, workspace.languages, options.language);
    const tools = await deriveTimeLimit(new ProblemTools(workspace, applyOverrides(problem, options)), (event) => {
      if (!('result' in event)) emit(event);
    });
    await new StressTest(tools, file, options, emit).run();
  });
}
