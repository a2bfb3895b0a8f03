import type { JudgeEvent, Result } from '../judge/result.js';
import type { Solution } from '../problem/expectation.js';
import type { SourceFile } from '../program/source-file.js';
import type { CacheCount } from '../reuse/submission-results.js';

/** An error fails the verification, and a warning does not. */
export interface Finding {
  readonly severity: 'error' | 'warning';
  readonly message: string;
}

/** One of the things that `verify` checks. */
export interface Audit {
  readonly name: string;
  /** What was looked at, such as "75 tests". */
  readonly scope: string;
  readonly findings: readonly Finding[];
  /** Missing if it needed no result that can be reused. */
  readonly results?: CacheCount | undefined;
}

export interface SubmissionAudit {
  /** Its path below submissions/. */
  readonly name: string;
  /** Why it was not judged, if it was not. */
  readonly skipped?: string;
  readonly result?: Result;
  /** How it differs from what its folder promises, if it does. */
  readonly surprise?: string | undefined;
  readonly results?: CacheCount;
}

/** One of the problem's submissions that was run. */
export interface JudgedSolution {
  readonly solution: Solution;
  readonly file: SourceFile;
  readonly result: Result;
  readonly surprise: string | undefined;
}

/** The time of a submission on one test. */
export interface Measurement {
  readonly submission: string;
  readonly test: string;
  /** For a partial solution, the subtask that depends on this time. */
  readonly group?: string;
  readonly cpuMs: number;
  /** The limit of that test for that language. */
  readonly limitSeconds: number;
  /** It was stopped at `cpuMs`, so it needs more. */
  readonly stopped: boolean;
}

export interface TimeLimitReport {
  /** If tests have different limits, the longest. The others are taken to change in proportion to it. */
  readonly seconds: number;
  /** A safe limit is at least this times the slowest accepted submission. */
  readonly multiplier: number;
  /** The fastest too-slow submission needs at least this times a safe limit. */
  readonly margin: number;
  readonly slowestAccepted: Measurement | null;
  readonly fastestTooSlow: Measurement | null;
  readonly suggestedSeconds: number | null;
}

/** One problem's verification, as `--json` prints it. */
export interface Verification {
  readonly problem: string;
  readonly ok: boolean;
  /** The problem's own code failed, so some of it could not be checked. */
  readonly judgeError: boolean;
  readonly audits: readonly Audit[];
  readonly submissions: readonly SubmissionAudit[];
  /** Null if no submission bounds the limit. */
  readonly timeLimit: TimeLimitReport | null;
}

export type VerifyEvent =
  | JudgeEvent
  | { readonly type: 'auditing'; readonly name: string; readonly done: number; readonly total: number }
  | { readonly type: 'verification'; readonly verification: Verification };

export function error(message: string): Finding {
  return { severity: 'error', message };
}

export function warning(message: string): Finding {
  return { severity: 'warning', message };
}

const MAX_OF_A_KIND = 5;

/** The first few findings of one kind, and a count of the others. */
export function limitFindings(findings: readonly Finding[]): Finding[] {
  const [next] = findings.slice(MAX_OF_A_KIND);
  const rest = next ? [{ ...next, message: `and ${findings.length - MAX_OF_A_KIND} more like these` }] : [];
  return [...findings.slice(0, MAX_OF_A_KIND), ...rest];
}
