import { JudgeError } from '../base/errors.js';
import { inOrder } from '../base/in-order.js';
import type { ProblemTools } from '../tools/problem-tools.js';
import type { Test } from '../problem/problem.js';
import { aggregate } from '../problem/scoring.js';
import { openTestFile } from '../base/test-file.js';
import { testsOf } from '../testset/test-set.js';
import { CompileError } from '../program/compile.js';
import type { SourceFile } from '../program/source-file.js';
import { type LoadedTest, caseOf } from '../run/check/checker.js';
import { submissionFiles, type WorkingFiles } from './check-folder.js';
import { releaseBuilds, runnerOf } from '../run/debug-runner.js';
import { withEncodingNote } from '../run/encoding-note.js';
import { type Examiner, examinerOf } from '../run/execute.js';
import { ownInput } from '../testset/custom-input.js';
import type { JudgeEvent, Result, TestResult, Verdict } from './result.js';
import type { Runner } from '../run/runner.js';
import { buildSubmission } from '../run/build-submission.js';
import { Scorer } from './scorer.js';

/** Enough tests in the queue to keep a supervisor's batches full. */
const AHEAD_PER_JOB = 96;

export interface JudgingOptions {
  /** Goes on after a failed test. */
  readonly all?: boolean | undefined;
  /** Runs only the samples. */
  readonly samples?: boolean | undefined;
  /** A file to run in place of the tests. Its test, named "input", has `got` whatever the verdict. */
  readonly input?: string | undefined;
  /** Also runs C and C++ with sanitizers. A fault that they find is RTE, with its source line. */
  readonly debug?: boolean | undefined;
  /** The names of tests to run before the others. */
  readonly first?: readonly string[] | undefined;
}

function withFirst(tests: Test[], names: readonly string[] = []): Test[] {
  const first = new Set(names);
  return [...tests.filter(({ name }) => first.has(name)), ...tests.filter(({ name }) => !first.has(name))];
}

/** What only Grundy's own callers ask for. */
interface Selection {
  readonly only?: (test: string) => boolean;
  /** Stops at this verdict, even under `all`. */
  readonly until?: Verdict;
  readonly keepsFeedback?: boolean;
}

interface BuiltSubmission {
  readonly runner: Runner;
  readonly file: SourceFile;
  /** What its check is shown of it. */
  readonly files: WorkingFiles | undefined;
}

/** Thrown in place of loading a test that can no longer count. */
const MOOT = new Error('moot');

/** Judges submissions, one after another, on one problem's tests. */
export class Judging {
  #prepared: Promise<[Test[], Examiner]> | undefined;

  constructor(
    private readonly code: ProblemTools,
    private readonly options: JudgingOptions & Selection,
    private readonly emit: (event: JudgeEvent) => void,
  ) {}

  async judge(file: SourceFile, others: readonly SourceFile[]): Promise<Result> {
    const tests: TestResult[] = [];
    const { scoring } = this.code.problem;
    const { samples, only, input } = this.options;
    const tally = scoring && !samples && !only && input === undefined ? new Scorer(scoring) : undefined;
    const resultWith = (verdict: Verdict, message: string): Result => ({
      ...{ problem: this.code.problem.id, submission: file.path, language: file.language.id },
      ...{ verdict, message, score: null, tests, counterexample: null },
    });
    try {
      await this.#runTests(file, others, tests, tally);
      // A score that rests on a fault of the problem's is no score.
      const failed =
        tests.find(({ verdict }) => verdict === 'JE' && tally) ?? tests.find(({ verdict }) => verdict !== 'AC');
      const result = resultWith(failed?.verdict ?? 'AC', failed?.message ?? '');
      if (tally && result.verdict !== 'JE') return { ...result, ...tally.totals(result.verdict) };
      const named = scoring || failed ? [] : tests.flatMap(({ score }) => score ?? []);
      return named.length > 0 ? { ...result, score: aggregate('sum', named) } : result;
    } catch (error) {
      if (error instanceof CompileError) return { ...resultWith('CE', error.message), ...tally?.totals('CE') };
      if (!(error instanceof JudgeError)) throw error;
      const failed = tally ? undefined : tests.find(({ verdict }) => verdict !== 'AC');
      return resultWith(failed?.verdict ?? 'JE', failed?.message ?? error.message);
    }
  }

  /** The test that gave a result its verdict. */
  async failedTestOf({ tests, verdict }: Result): Promise<Test | undefined> {
    const failed = tests.find((test) => test.verdict === verdict);
    return failed && (await this.#prepare())[0].find(({ name }) => name === failed.name);
  }

  #prepare(): Promise<[Test[], Examiner]> {
    if (this.options.input !== undefined) return (this.#prepared ??= ownInput(this.code, this.options.input));
    const onGenerate = (done: number, total: number): void => {
      this.emit({ type: 'generating', done, total });
    };
    return (this.#prepared ??= Promise.all([
      testsOf(this.code, { samples: this.options.samples, onGenerate }).then((tests) =>
        // Which tests count towards a score depends on their order.
        this.code.problem.scoring ? tests : withFirst(tests, this.options.first),
      ),
      examinerOf(this.code),
    ]));
  }

  async #runTests(
    file: SourceFile,
    others: readonly SourceFile[],
    results: TestResult[],
    tally: Scorer | undefined,
  ): Promise<void> {
    const { workspace } = this.code;
    const submission = file.path;
    const onCompile = (): void => {
      this.emit({ type: 'compiling', submission });
    };
    const building = buildSubmission(this.code, file, { others, onCompile });
    building.catch(() => undefined);
    // A broken problem is reported first, whichever of the two fails sooner.
    const [listed, examiner] = await this.#prepare();
    const { all, only, until, debug } = this.options;
    const tests = only ? listed.filter(({ name }) => only(name)) : listed;
    const isMoot = (name: string): boolean => !all && tally?.isMoot(name) === true;
    let done = 0;
    const program = await building;
    const files = this.code.problem.showsSubmission ? submissionFiles(program, file.path) : undefined;
    const runner = await runnerOf(this.code, file, program, examiner, { others, onCompile, debug });
    try {
      for await (const test of inOrder(tests, AHEAD_PER_JOB * workspace.submissions.size, (next) =>
        this.#runTest({ runner, file, files }, next, isMoot),
      )) {
        // Whether a moot test had already started must not show in the result.
        const { name } = tests[done++] as Test;
        const counts = !isMoot(name);
        tally?.record(name, test);
        if (!test || !counts) continue;
        results.push(test);
        this.emit({ type: 'test', submission, test, done, total: tests.length });
        if (test.verdict === until || (!all && (tally ? test.verdict === 'JE' : test.verdict !== 'AC'))) break;
      }
    } finally {
      await runner.cancel();
    }
    const failed = results.findIndex(({ verdict }) => verdict !== 'AC');
    const [result, test] = [results[failed], tests.find(({ name }) => failed >= 0 && name === results[failed]?.name)];
    if (result && test)
      results[failed] = await runner.withDialogue(result, () => caseOf(test, workspace.cache.scratch, files));
    releaseBuilds(workspace, runner);
    // Whether a problem is readable must not depend on how far a submission gets.
    for (const { input, answer } of tests.slice(done)) [input, answer].forEach(openTestFile);
  }

  async #runTest(
    { runner, file, files }: BuiltSubmission,
    test: Test,
    isMoot: (name: string) => boolean,
  ): Promise<TestResult | undefined> {
    const { scratch } = this.code.workspace.cache;
    let loaded: LoadedTest | undefined;
    let result: TestResult;
    try {
      result = await runner.judge(() => {
        if (isMoot(test.name)) throw MOOT;
        return (loaded = caseOf(test, scratch, files));
      });
    } catch (error) {
      if (error === MOOT) return undefined;
      throw error;
    }
    if (result.feedback !== undefined && !this.options.keepsFeedback) result = { ...result, feedback: undefined };
    if (loaded) {
      result = withEncodingNote(result, { code: this.code, file, test: loaded, stored: test });
      scratch.release(loaded.input, loaded.answer);
    }
    return result.verdict === 'AC' || test.catches === undefined ? result : { ...result, catches: test.catches };
  }
}
