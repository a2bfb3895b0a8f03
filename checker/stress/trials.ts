import { MIB } from '../base/limits.js';
import { type Content, readPreview, contentToString } from '../base/content.js';
import { JudgeError } from '../base/errors.js';
import type { LoadedTest } from '../run/check/checker.js';
import { submissionFiles, type WorkingFiles } from '../judge/check-folder.js';
import { type RunnerOptions, runnerOf } from '../run/debug-runner.js';
import { withEncodingNote } from '../run/encoding-note.js';
import { type Examiner, examinerOf } from '../run/execute.js';
import type { Counterexample, TestResult } from '../judge/result.js';
import type { Runner } from '../run/runner.js';
import { buildSubmission } from '../run/build-submission.js';
import type { ProblemTools } from '../tools/problem-tools.js';
import type { SourceFile } from '../program/source-file.js';
import { Forks } from '../program/python-forks.js';
import { type Answers, openReference } from './answers.js';

const SHORT_OUTPUT = /^[^\n]{1,40}$/;

/** How a submission did on one input. */
export interface Trial {
  readonly test: LoadedTest;
  readonly result: TestResult;
}

export interface TrialOptions extends RunnerOptions {
  /** A program that takes the place of the problem's reference. */
  readonly reference?: string | undefined;
}

/** A way to run the two programs. */
interface Pair {
  readonly runner: Runner;
  readonly answers: Answers;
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

/** A counterexample has more of a failure's output than a test's preview does. */
function keepingOutput(examiner: Examiner): Examiner {
  if (examiner.isInteractive) return examiner;
  return {
    ...examiner,
    async attempt(turn) {
      const attempt = await examiner.attempt(turn);
      return attempt.failure ? { ...attempt, texts: { got: readPreview(attempt.run.output, MIB) } } : attempt;
    },
  };
}

/** Puts new inputs to one submission, with the reference's answers to them. */
export class Trials {
  /** Counts the cancellations, so that an input from before one starts no run after it. */
  round = 0;

  private constructor(
    readonly code: ProblemTools,
    private readonly ordinary: Pair,
    /** With forks in the place of either program, where that can be forked. */
    private readonly quick: Pair,
    private readonly forks: readonly Forks[],
    private readonly explainer: string | undefined,
    private readonly file: SourceFile,
    private readonly shownFiles: WorkingFiles | undefined,
  ) {}

  /** Throws a `CompileError` for the submission, or a `JudgeError` for any other program. */
  static async open(code: ProblemTools, file: SourceFile, options: TrialOptions): Promise<Trials> {
    const building = buildSubmission(code, file, options);
    building.catch(() => undefined);
    const [{ answers, forked }, examiner] = await Promise.all([
      openReference(code, options.reference),
      examinerOf(code),
    ]);
    const program = await building;
    const runner = await runnerOf(code, file, program, keepingOutput(examiner), options);
    const { reference } = code.problem;
    const explains = options.reference === undefined && reference !== undefined && code.isModule(reference);
    const forks = await Forks.of(code.workspace, runner.launch, code.workspace.submissions);
    const quick = { runner: forks ? runner.on(forks) : runner, answers: forked?.answers ?? answers };
    const allForks = [forks, forked?.forks].filter((some) => some !== undefined);
    const shownFiles = code.problem.showsSubmission ? submissionFiles(program, file.path) : undefined;
    return new Trials(code, { runner, answers }, quick, allForks, explains ? reference : undefined, file, shownFiles);
  }

  /** The input with its answer, or undefined if it is too large for the reference. */
  async answered(input: Content, name: string, { answers } = this.ordinary): Promise<LoadedTest | undefined> {
    try {
      const answer = await answers(input, name);
      return answer && { name, input, answer, submission: this.shownFiles };
    } catch (error) {
      throw error instanceof JudgeError ? new ReferenceFault(error.message, input) : error;
    }
  }

  async run(test: LoadedTest, { runner } = this.ordinary): Promise<Trial> {
    const result = await runner.judge(() => test);
    return { test, result: withEncodingNote(result, { code: this.code, file: this.file, test }) };
  }

  /** `round` is the one in which the input was asked for. A failure is always that of ordinary runs. */
  async try(input: Content, name: string, round = this.round): Promise<Trial | undefined> {
    const trial = await this.#tryWith(this.quick, input, name, round);
    if (this.forks.length === 0 || !trial || trial.result.verdict === 'AC') return trial;
    this.code.workspace.cache.scratch.release(trial.test.answer);
    return this.#tryWith(this.ordinary, input, name, round);
  }

  /** Whether each of so many more runs fails as this one did. */
  async repeats({ test, result }: Trial, times: number): Promise<boolean> {
    const again = await Promise.all(Array.from({ length: times }, () => this.run(test)));
    return again.every((trial) => trial.result.verdict === result.verdict);
  }

  release({ test }: Trial): void {
    this.code.workspace.cache.scratch.release(test.input, test.answer);
  }

  async cancel(): Promise<void> {
    this.round++;
    const parts = [this.ordinary.runner, this.quick.runner, this.code.workspace.tools, ...this.forks];
    await Promise.all(parts.map((part) => part.cancel()));
  }

  async close(): Promise<void> {
    await Promise.all(this.forks.map((forks) => forks.close()));
  }

  async counterexampleOf({ test, result }: Trial): Promise<Counterexample> {
    const {
      verdict,
      message,
      got = '',
      stderr,
      dialogue,
    } = await this.ordinary.runner.withDialogue(result, () => test);
    const [input, expected] = [contentToString(test.input), contentToString(test.answer)];
    const isPlain = verdict === 'WA' && this.code.problem.check.kind === 'compare' && SHORT_OUTPUT.test(got.trim());
    const reason = await this.#reasonFor(input);
    const explanation = reason === '' ? message : `${reason}; ${isPlain ? `you printed ${got.trim()}` : message}`;
    return { input, expected, got, explanation, stderr, dialogue };
  }

  async #tryWith(pair: Pair, input: Content, name: string, round: number): Promise<Trial | undefined> {
    const test = round === this.round && (await this.answered(input, name, pair));
    if (test === false || round !== this.round) throw new JudgeError('the run was cancelled');
    return test && this.run(test, pair);
  }

  async #reasonFor(input: string): Promise<string> {
    const { code, explainer: source } = this;
    if (source === undefined) return '';
    return code.thread.call({ source }, 'explain', await code.bundle(source), await code.format(), input);
  }
}
