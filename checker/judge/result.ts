import { getTimeFactor } from '../problem/limits.js';
import type { Problem } from '../problem/problem.js';
import type { SourceFile } from '../program/source-file.js';
import type { Difference } from '../run/check/difference.js';
import type { PageDetails, TestResult, Verdict } from '../run/result.js';

/** How a large input was made. `grundy generate --largest` makes it again from these. */
export interface Recipe {
  /** Such as "n = 200000; a sorted". */
  readonly description: string;
  readonly seed: number;
  readonly shape: string;
  readonly maxSize: number | null;
  /** For a TLE, how the time grows with the size, such as "about n^2". */
  readonly growth?: string | undefined;
}

/** The smallest failing input that was found. */
export interface Counterexample extends PageDetails {
  readonly input: string;
  readonly expected: string;
  readonly got: string;
  readonly difference?: Difference | undefined;
  /** Why the submission is wrong on it. */
  readonly explanation: string;
  readonly stderr?: string | undefined;
  /** In an interactive problem, the last lines that the two sides wrote. */
  readonly dialogue?: string | undefined;
  /**
   * What says that the input is valid: a format or a generator that somebody wrote, the problem's validators, or only a
   * format that was inferred from the tests.
   */
  readonly validity: 'format' | 'validator' | 'inferred';
  /** The inferred format, if the validity rests on it. */
  readonly format?: string | undefined;
  /** The folder of the tests whose validator arguments it was approved with, if they have any. */
  readonly group?: string | undefined;
  /** There is no reference, or the input is too large for it. So `expected` is empty. */
  readonly unanswered?: true;
  /** For one of the largest inputs that was not shrunk. */
  readonly recipe?: Recipe;
  /** Missing where it was not shrunk. It is unfinished where the budget ran out or the search was interrupted. */
  readonly shrinking?: { readonly runs: number; readonly isFinished: boolean };
}

/** A subtask of a scoring problem. */
export interface GroupResult {
  readonly name: string;
  /** That of its first failing test. */
  readonly verdict: Verdict;
  readonly score: number;
  /** Null where the problem sets no bound. */
  readonly maxScore: number | null;
}

/** One submission's result, as `--json` prints it. */
export interface Result {
  readonly problem: string;
  readonly submission: string;
  readonly language: string;
  readonly verdict: Verdict;
  /** The compiler's message for CE, the cause of JE, or why the first failed test failed. */
  readonly message: string;
  /** What the time limits were multiplied by for its language, unless that is 1. */
  readonly timeFactor?: number;
  /** Null unless the problem is scored. */
  readonly score: number | null;
  /** For a scoring problem, the most that it gives, or null where it sets no bound. */
  readonly maxScore?: number | null;
  /** For a scoring problem, its subtasks. Their scores sum to `score`; a problem that is no such sum is one group. */
  readonly groups?: readonly GroupResult[];
  /** In test order, up to the first failure; for a scoring problem, those that count. With `all`, every one. */
  readonly tests: readonly TestResult[];
  readonly counterexample: Counterexample | null;
  /** It failed on an input, but not in the same way on every run. This is tested only when shrinking. */
  readonly flaky?: true;
}

/** The fields of a result that are known before the submission runs. */
export function createResultHeading(
  { id, limits }: Problem,
  { path, language }: SourceFile,
): Pick<Result, 'problem' | 'submission' | 'language' | 'timeFactor'> {
  const timeFactor = getTimeFactor(limits, language);
  return { problem: id, submission: path, language: language.id, ...(timeFactor !== 1 && { timeFactor }) };
}

/** What shrinking adds to a result. */
export type Finding = Pick<Result, 'counterexample' | 'flaky'>;

/** What `judge()` yields. Each submission ends with its `result`. More types may be added. */
export type JudgeEvent =
  | { readonly type: 'compiling'; readonly submission: string }
  | { readonly type: 'generating'; readonly done: number; readonly total: number }
  | {
      readonly type: 'test';
      readonly submission: string;
      readonly test: TestResult;
      readonly done: number;
      readonly total: number;
    }
  | {
      /** A package's time limit was derived from its slowest submission that must meet it. */
      readonly type: 'timed';
      readonly seconds: number;
      readonly submission: string;
      readonly cpuMs: number;
    }
  | { readonly type: 'warning'; readonly message: string }
  /** With `shrink`: the result before the search for a counterexample, and then with the best so far. */
  | { readonly type: 'verdict' | 'shrinking'; readonly result: Result }
  | { readonly type: 'result'; readonly result: Result };
