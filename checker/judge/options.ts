import type { Verdict } from '../run/result.js';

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

/** What only Grundy's own commands ask for. */
export interface InternalOptions extends JudgingOptions {
  readonly only?: (test: string) => boolean;
  /** Stops at this verdict, even under `all`. */
  readonly until?: Verdict;
  /** Looks for the case of the first wrong answer, which takes a few more runs. `format` replaces the problem's. */
  readonly caseSearch?: { readonly format: string | undefined } | undefined;
  readonly keepsFeedback?: boolean;
}
