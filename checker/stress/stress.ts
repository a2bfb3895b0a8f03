import { randomInt } from 'node:crypto';
import { haveSameBytes, readPreview } from '../base/content.js';
import { JudgeError, UsageError } from '../base/errors.js';
import { streamEvents } from '../program/events.js';
import { type Overrides, applyOverrides } from '../api/judge.js';
import type { Finding, JudgeEvent, Result } from '../judge/result.js';
import { deriveTimeLimit } from '../judge/time-limit.js';
import { identifySource } from '../tools/dialect.js';
import { ProblemTools } from '../tools/problem-tools.js';
import type { Problem } from '../problem/problem.js';
import { CompileError } from '../program/compile.js';
import type { SourceFile } from '../program/source-file.js';
import type { WorkspaceOptions } from '../program/workspace.js';
import { isLoose } from './loose-problem.js';
import { failureAmongSaved } from './regressions.js';
import { type Budget, Search } from './search.js';
import { isShrinkable, isSteady, shrunk } from './shrink.js';
import { Supply, type SupplyOptions } from './supply.js';
import { ReferenceFault, type Trial, Trials } from './trials.js';

/** A generator's argument is the seed plus the run, and many read it into 32 bits. */
const SEEDS = 1e9;
const DEFAULT_SECONDS = 10;
const RUNS_FOR_A_SHORTER_FAILURE = 1000;
const REPORT_MS = 100;

export interface StressOptions extends WorkspaceOptions, Overrides, SupplyOptions {
  readonly runs?: number | undefined;
  readonly seconds?: number | undefined;
  readonly seed?: number | undefined;
  /** The most that a length or a count may be. */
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
class Stressing {
  #result: StressResult;

  constructor(
    private readonly code: ProblemTools,
    private readonly file: SourceFile,
    private readonly options: StressOptions,
    private readonly emit: (event: StressEvent) => void,
  ) {
    this.#result = {
      ...{ problem: code.problem.id, submission: file.path, language: file.language.id },
      ...{ verdict: 'AC', message: '', score: null, runs: 0, seed: options.seed ?? randomInt(SEEDS), seconds: 0 },
      ...{ counterexample: null, warnings: [] },
    };
  }

  async run(): Promise<void> {
    try {
      this.#tell('result', await this.#findFailure());
    } catch (error) {
      if (!(error instanceof CompileError || error instanceof JudgeError)) throw error;
      const blame = error instanceof ReferenceFault && `the reference is at fault, not the submission.\n`;
      const message = blame ? `${blame}${error.message}\nThe input:\n${readPreview(error.input)}` : error.message;
      this.#tell('result', { verdict: error instanceof CompileError ? 'CE' : 'JE', message, counterexample: null });
    }
  }

  #tell(type: 'searching' | 'verdict' | 'shrinking' | 'result', news: Partial<StressResult>): void {
    this.emit({ type, result: (this.#result = { ...this.#result, ...news }) });
  }

  #warn(message: string): void {
    if (this.#result.warnings.includes(message)) return;
    this.#result = { ...this.#result, warnings: [...this.#result.warnings, message] };
    this.emit({ type: 'warning', message });
  }

  async #open(): Promise<[Supply, Trials]> {
    const { code, file, options } = this;
    const onCompile = (): void => this.emit({ type: 'compiling', submission: file.path });
    const opening = Trials.open(code, file, { ...options, onCompile });
    opening.catch(() => undefined);
    const supply = await Supply.open(code, this.#result.seed, options);
    if (options.maxSize !== undefined && !supply.format && !supply.draws)
      throw new UsageError('--max-size needs a format to tell sizes by. Give --input beside --generator.');
    for (const program of supply.draws ? [] : supply.programs) {
      if (!haveSameBytes(await supply.make(program, 0), await supply.make(program, 0)))
        this.#warn('the generator gives different inputs for one seed, so a failure may not replay.');
    }
    return [supply, await opening];
  }

  async #findFailure(): Promise<Partial<StressResult>> {
    const [supply, trials] = await this.#open();
    const { runs = Infinity, seconds = runs === Infinity ? DEFAULT_SECONDS : Infinity, maxSize } = this.options;
    const saved = await failureAmongSaved(trials, supply.format);
    const startedAt = performance.now();
    const tally = (): Partial<StressResult> => ({
      ...{ runs: search.runs, seconds: Math.round(performance.now() - startedAt) / 1000 },
    });
    let toldAt = startedAt;
    const onRun = (): void => {
      if (performance.now() - toldAt < REPORT_MS) return;
      toldAt = performance.now();
      this.#tell(this.#result.verdict === 'AC' ? 'searching' : 'shrinking', tally());
    };
    const most = { size: maxSize ?? Infinity, bits: Infinity };
    const search = new Search(trials, supply, most, { onRun, warn: (message) => this.#warn(message) });
    const budget = { runs, deadline: startedAt + 1000 * seconds };
    const failure = saved ?? (await search.next(budget).finally(() => this.#tell('searching', tally())));
    search.warnOfSameness();
    if (!failure) return {};
    const { verdict, message } = failure.result;
    if (verdict === 'JE') throw new JudgeError(message);
    const found = { verdict, message, counterexample: await trials.counterexampleOf(failure) };
    this.#tell('verdict', { ...found, ...(saved && { test: saved.test.name }) });
    if (!(await isSteady(trials, failure))) return { flaky: true };
    if (this.options.shrink === false || !isShrinkable(verdict)) return {};
    if (supply.format && this.code.problem.check.kind !== 'interactor')
      return shrunk(trials, supply.format, failure, (finding) => this.#tell('shrinking', finding));
    return supply.format || saved ? {} : { ...(await this.#shortest(trials, search, failure, budget)), ...tally() };
  }

  /** Without a format to shrink by, it draws on for a while and keeps the shortest input that fails alike. */
  async #shortest(trials: Trials, search: Search, first: Trial, { runs, deadline }: Budget): Promise<Partial<Finding>> {
    const budget = { runs: Math.min(runs, search.runs + RUNS_FOR_A_SHORTER_FAILURE), deadline };
    for (let best = first, next; (next = await search.next(budget, best.test.input.length));) {
      if (next.result.verdict !== first.result.verdict) continue;
      best = next;
      this.#tell('shrinking', { message: best.result.message, counterexample: await trials.counterexampleOf(best) });
    }
    search.warnOfSameness();
    return {};
  }
}

/** Draws inputs until the submission fails or the budget is spent, and shrinks the failure. */
export function stress(
  problem: Problem,
  submission: string,
  options: StressOptions,
): AsyncGenerator<StressEvent, void> {
  return streamEvents(options, isLoose(problem) ? [] : [problem.folder], async (workspace, emit) => {
    const file = identifySource(problem, submission, workspace.languages, options.language);
    const code = await deriveTimeLimit(new ProblemTools(workspace, applyOverrides(problem, options)), (event) => {
      if (!('result' in event)) emit(event);
    });
    await new Stressing(code, file, options, emit).run();
  });
}
