import { inOrder } from '../base/in-order.js';
import { KIB } from '../base/limits.js';
import { openTestFile } from '../base/test-file.js';
import type { LoadedTest, Test } from '../problem/tests.js';
import type { TestResult } from '../run/result.js';
import type { Submission } from '../run/submission.js';
import { loadTest, releaseTest } from '../testset/test-set.js';
import type { ProblemTools } from '../tools/problem-tools.js';
import { judgeCustomInput } from './custom-input.js';
import type { InternalOptions } from './options.js';
import type { JudgeEvent } from './result.js';
import type { Scorer } from './scorer.js';

/** Enough small tests in the queue to keep a supervisor's batches full. */
const TESTS_AHEAD_PER_JOB = 96;
const LARGE_TESTS_AHEAD_PER_JOB = 2;
const SMALL_INPUT_BYTES = 4 * KIB;

/** Runs one submission on a list of tests, several at once, and takes their results in order. */
export class TestLoop {
  /** Cancels the tests that are in progress, for each combination of groups. */
  readonly #cancellers = new Map<string, { readonly test: Test; readonly controller: AbortController }>();
  #largeTests = 0;

  constructor(
    private readonly tools: ProblemTools,
    private readonly submission: Submission,
    private readonly scorer: Scorer | undefined,
    private readonly options: InternalOptions,
    /** The results that count are added to this, so that the caller has them even if `run` throws. */
    private readonly results: TestResult[],
  ) {}

  async run(tests: readonly Test[], emit: (event: JudgeEvent) => void): Promise<void> {
    const { jobs } = this.tools.workspace;
    const isFull = (unreported: number): boolean =>
      unreported >= TESTS_AHEAD_PER_JOB * jobs || this.#largeTests >= LARGE_TESTS_AHEAD_PER_JOB * jobs;
    const skipped: Test[] = [];
    let done = 0;
    try {
      for await (const result of inOrder(tests, isFull, (test) => this.#runTest(test))) {
        const test = tests[done++] as Test;
        // Whether a skipped test had already run must not show in the result.
        const counts = result !== undefined && !this.#isSkipped(test);
        if (this.scorer) await this.scorer.record(test.name, result);
        if (!counts) {
          skipped.push(test);
          continue;
        }
        this.results.push(result);
        emit({ type: 'test', submission: this.submission.file.path, test: result, done, total: tests.length });
        if (this.#endsJudging(result)) break;
        if (result.verdict !== 'AC') this.#cancel((other) => this.#isSkipped(other));
      }
    } finally {
      this.#cancel(() => true);
    }
    await this.#addDialogue(tests);
    // Whether a problem is readable must not depend on how far a submission gets.
    for (const { input, answer } of [...skipped, ...tests.slice(done)]) [input, answer].forEach(openTestFile);
  }

  /** Undefined if the test was skipped or cancelled. */
  async #runTest(test: Test): Promise<TestResult | undefined> {
    if (this.#isSkipped(test)) return undefined;
    const earlier = this.options.resultCache?.recall(this.submission, test);
    if (earlier) return earlier;
    const { scratch } = this.tools.workspace.cache;
    const signal = this.#getSignal(test);
    const loaded = loadTest(test, scratch);
    const isLarge = this.#isLarge(loaded);
    if (isLarge) this.#largeTests++;
    try {
      let result =
        this.options.input === undefined
          ? await this.submission.judge(loaded, { signal, paths: test })
          : await judgeCustomInput(this.submission, this.tools.problem, loaded, signal);
      if (result.feedback !== undefined && !this.options.keepsFeedback) result = { ...result, feedback: undefined };
      if (result.verdict !== 'AC' && test.catches !== undefined) result = { ...result, catches: test.catches };
      if (!signal.aborted) this.options.resultCache?.remember(this.submission, test, result);
      return result;
    } catch (error) {
      if (signal.aborted) return undefined;
      throw error;
    } finally {
      if (isLarge) this.#largeTests--;
      releaseTest(loaded, scratch);
    }
  }

  /** Whether the test holds much memory or disk, or an interactor, from the time it is queued. */
  #isLarge({ input, answer, settings }: LoadedTest): boolean {
    const { io } = this.tools.problem;
    if (io.kind === 'interactive' || io.mayWriteFiles || settings?.files !== undefined) return true;
    return input.length > SMALL_INPUT_BYTES || !Buffer.isBuffer(answer);
  }

  #isSkipped({ name }: Test): boolean {
    return !this.options.all && this.scorer?.canSkip(name) === true;
  }

  #endsJudging({ verdict }: TestResult): boolean {
    const { all, until } = this.options;
    return verdict === until || (!all && (this.scorer ? verdict === 'JE' : verdict !== 'AC'));
  }

  /** Tests of the same groups are skipped together, so they share a signal, which lets them share a batch. */
  #getSignal(test: Test): AbortSignal {
    const key = this.scorer ? test.groups.join('\0') : '';
    const canceller = this.#cancellers.get(key) ?? { test, controller: new AbortController() };
    this.#cancellers.set(key, canceller);
    return canceller.controller.signal;
  }

  #cancel(isCancelled: (test: Test) => boolean): void {
    for (const [key, { test, controller }] of this.#cancellers)
      if (isCancelled(test) && this.#cancellers.delete(key)) controller.abort();
  }

  /** Only the first failure gets its dialogue, since that takes another run. */
  async #addDialogue(tests: readonly Test[]): Promise<void> {
    if (!this.submission.needsRerunForDialogue) return;
    const index = this.results.findIndex(({ verdict }) => verdict !== 'AC');
    const failed = this.results[index];
    const test = tests.find(({ name }) => name === failed?.name);
    if (!failed || !test || failed.dialogue !== undefined) return;
    const { scratch } = this.tools.workspace.cache;
    const loaded = loadTest(test, scratch);
    const withDialogue = await this.submission.addDialogue(failed, loaded);
    this.results[index] = withDialogue;
    this.options.resultCache?.remember(this.submission, test, withDialogue);
    releaseTest(loaded, scratch);
  }
}
