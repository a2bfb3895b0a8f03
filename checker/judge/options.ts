import type { Test } from '../problem/tests.js';
import type { TestResult, Verdict } from '../run/result.js';
import type { Submission } from '../run/submission.js';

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

/** Keeps the results of single tests, so that a submission need not run on them again. */
export interface TestResultCache {
  /** It is called before each run, and the run is left out if it gives a result. */
  recall(submission: Submission, test: Test): TestResult | undefined;
  remember(submission: Submission, test: Test, result: TestResult): void;
}

/** What only Grundy's own commands ask for. */
export interface InternalOptions extends JudgingOptions {
  readonly only?: (test: string) => boolean;
  /** Stops at this verdict, even under `all`. */
  readonly until?: Verdict;
  /** Looks for the case of the first wrong answer, which takes a few more runs. `format` replaces the problem's. */
  readonly caseSearch?: { readonly format: string | undefined } | undefined;
  /** Emits a warning for each subtask that is empty, or that has a pattern which finds no test. */
  readonly warnsOfSubtaskFaults?: boolean;
  readonly keepsFeedback?: boolean;
  /** It needs `keepsFeedback`, and does not go with `debug`. */
  readonly resultCache?: TestResultCache | undefined;
}
