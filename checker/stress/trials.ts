import { type Content, contentToString } from '../base/content.js';
import { CancelledError, JudgeError } from '../base/errors.js';
import { MIB } from '../base/limits.js';
import type { Counterexample } from '../judge/result.js';
import type { LoadedTest } from '../problem/tests.js';
import { ForkingQueue } from '../program/python-forks.js';
import type { SourceFile } from '../program/source-file.js';
import type { TestResult } from '../run/result.js';
import { Submission, type SubmissionOptions } from '../run/submission.js';
import { openTaskType } from '../run/task-type.js';
import type { JobQueue } from '../sandbox/job-queue.js';
import type { Reference } from '../testset/reference.js';
import { releaseTest } from '../testset/test-set.js';
import type { ProblemTools } from '../tools/problem-tools.js';
import { isTooLarge, openStressReference } from './answers.js';

const SHORT_OUTPUT = /^[^\n]{1,40}$/;
/** A counterexample has more of the output than a test's preview does. */
const OUTPUT_BYTES = MIB;

/** How a submission did on one input. */
export interface Trial {
  readonly test: LoadedTest;
  readonly result: TestResult;
}

export interface TrialOptions extends SubmissionOptions {
  /** A program that replaces the problem's reference. */
  readonly reference?: string | undefined;
}

/** How to run the two programs: as ordinary processes, or as forks where that is possible. */
interface Mode {
  readonly reference: Reference;
  readonly queue?: JobQueue | undefined;
}

/** The reference failed on a valid input. */
export class ReferenceFault extends JudgeError {
  constructor(
    message: string,
    readonly input: Content,
  ) {
    super(message);
  }
}

/** Tries one submission on new inputs, against the reference's answers to them. */
export class Trials {
  private constructor(
    readonly tools: ProblemTools,
    private readonly submission: Submission,
    private readonly ordinary: Mode,
    private readonly quick: Mode,
    private readonly forks: readonly ForkingQueue[],
    /** The module that may export `explain`. */
    private readonly explainer: string | undefined,
  ) {}

  /** Throws a `CompileError` for the submission, or a `JudgeError` for any other program. */
  static async open(tools: ProblemTools, file: SourceFile, options: TrialOptions): Promise<Trials> {
    const preparing = Promise.all([openStressReference(tools, options.reference), openTaskType(tools)]);
    const taskType = preparing.then((both) => both[1]);
    const submission = await Submission.open(tools, file, taskType, { ...options, thread: tools.thread });
    const [{ ordinary, forked }] = await preparing;
    const { launch, queue } = submission.runner;
    const forks = await ForkingQueue.open(tools.workspace, launch, queue, tools.isUrgent);
    const quick = { reference: forked?.reference ?? ordinary, queue: forks };
    const allForks = [forks, forked?.queue].filter((some) => some !== undefined);
    const { reference } = tools.problem;
    const explainer = options.reference === undefined && reference?.kind === 'module' ? reference.path : undefined;
    return new Trials(tools, submission, { reference: ordinary }, quick, allForks, explainer);
  }

  /** The input with its answer, or undefined if it is too large for the reference. */
  async answer(
    input: Content,
    name: string,
    signal?: AbortSignal,
    mode = this.ordinary,
  ): Promise<LoadedTest | undefined> {
    try {
      return { name, input, answer: await mode.reference.answer(input, name, signal) };
    } catch (error) {
      if (isTooLarge(error)) return undefined;
      throw error instanceof JudgeError ? new ReferenceFault(error.message, input) : error;
    }
  }

  async run(test: LoadedTest, signal?: AbortSignal, { queue } = this.ordinary): Promise<Trial> {
    return { test, result: await this.submission.judge(test, { signal, queue, previewBytes: OUTPUT_BYTES }) };
  }

  /** Undefined if the input is too large for the reference. A failure is always confirmed without forks. */
  async try(input: Content, name: string, signal?: AbortSignal): Promise<Trial | undefined> {
    const trial = await this.#tryIn(this.quick, input, name, signal);
    if (this.forks.length === 0 || !trial || trial.result.verdict === 'AC') return trial;
    this.tools.workspace.cache.scratch.release(trial.test.answer);
    return this.#tryIn(this.ordinary, input, name, signal);
  }

  /** Whether each of so many more runs gets the same verdict. */
  async repeats({ test, result }: Trial, times: number): Promise<boolean> {
    const again = await Promise.all(Array.from({ length: times }, () => this.run(test)));
    return again.every((trial) => trial.result.verdict === result.verdict);
  }

  release({ test }: Trial): void {
    releaseTest(test, this.tools.workspace.cache.scratch);
  }

  close(): void {
    for (const forks of this.forks) forks.close();
    this.submission.close();
  }

  async createCounterexample({ test, result }: Trial): Promise<Counterexample> {
    const { verdict, message, got = '', stderr, dialogue } = await this.submission.addDialogue(result, test);
    const input = contentToString(test.input);
    const isPlain = verdict === 'WA' && this.tools.problem.check.kind === 'comparison' && SHORT_OUTPUT.test(got.trim());
    const reason = await this.#explain(input);
    const explanation = reason === '' ? message : `${reason}; ${isPlain ? `you printed ${got.trim()}` : message}`;
    return { input, expected: contentToString(test.answer), got, explanation, stderr, dialogue };
  }

  async #tryIn(mode: Mode, input: Content, name: string, signal: AbortSignal | undefined): Promise<Trial | undefined> {
    if (signal?.aborted) throw new CancelledError();
    const test = await this.answer(input, name, signal, mode);
    return test && this.run(test, signal, mode);
  }

  async #explain(input: string): Promise<string> {
    const { tools, explainer: source } = this;
    if (source === undefined) return '';
    return tools.thread.call({ source }, 'explain', await tools.bundle(source), await tools.format(), input);
  }
}
