/** How a submission runs, and how its output is checked. The two are independent. */
import type { ModuleCode, ProgramCode, Protocol } from './code.js';

interface IoOptions {
  /** In a multi-pass problem, the most runs that the validator may ask for on one test. */
  readonly maxPasses?: number | undefined;
  /** A submission may write in its working directory. */
  readonly mayWriteFiles?: boolean | undefined;
}

export interface StreamIo extends IoOptions {
  readonly kind: 'streams';
}

/** The files that a submission reads and writes. Where one is undefined, it uses the standard stream. */
export interface FileIo extends IoOptions {
  readonly kind: 'files';
  readonly input: string | undefined;
  readonly output: string | undefined;
}

export interface InteractiveIo extends IoOptions {
  readonly kind: 'interactive';
  readonly interactor: ModuleCode | CheckerProgram;
}

export type Io = StreamIo | FileIo | InteractiveIo;

/** The options of the ICPC default validator, and two of Grundy's. */
export interface Comparison {
  readonly caseSensitive?: boolean;
  readonly spaceSensitive?: boolean;
  readonly absoluteTolerance?: number;
  readonly relativeTolerance?: number;
  /** Even where case matters, the words yes and no may be in any case. */
  readonly yesNoInAnyCase?: boolean;
  /**
   * Each line must have the answer's `tokens`, or its text once `trimmed` at the end, or its text `verbatim`. Line ends
   * after the last token never count.
   */
  readonly lineByLine?: 'tokens' | 'trimmed' | 'verbatim';
}

/** A checker or an interactor that is a program. */
export interface CheckerProgram extends ProgramCode {
  readonly arguments: readonly string[];
  readonly protocol: Protocol | 'lemon';
  /**
   * The points that it gives for a right output, unless the test's scoring has an `outOf`. A Lemon checker is told them.
   * If a testlib program has this, its `quitp` and `_pc` name a share of them, as in Hydro and LemonLime.
   */
  readonly fullScore?: number | undefined;
  /** The files that it finds in its working directory. */
  readonly resources?: readonly string[] | undefined;
  /** Its working directory holds the submission's files instead. */
  readonly seesSubmission?: boolean;
}

/**
 * In an interactive problem, the output to check is the log that a testlib interactor writes. `none` accepts any
 * output, as when the interactor alone decides.
 */
export type Check =
  | { readonly kind: 'comparison'; readonly comparison: Comparison }
  | ModuleCode
  | CheckerProgram
  | { readonly kind: 'none' };

export const STREAMS: StreamIo = { kind: 'streams' };

export const NO_CHECK: Check = { kind: 'none' };

/** For tests that come with no rule. Judges differ on "YES" for "Yes", but "hello" for "HELLO" is a wrong answer. */
export const PLAIN_COMPARISON: Comparison = { caseSensitive: true, yesNoInAnyCase: true };

export const PLAIN_CHECK: Check = { kind: 'comparison', comparison: PLAIN_COMPARISON };

/** The default of most olympiad judges, and what `--exact` asks for. */
export const EXACT_COMPARISON: Comparison = { caseSensitive: true, lineByLine: 'trimmed' };
