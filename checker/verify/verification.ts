import type { JudgeEvent, Result } from '../judge/result.js';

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
}

export interface SubmissionAudit {
  /** Its path below submissions/. */
  readonly name: string;
  /** Why it was not judged, if it was not. */
  readonly skipped?: string;
  readonly result?: Result;
  /** How it differs from what its folder promises, if it does. */
  readonly surprise?: string | undefined;
}

/** One problem's verification, as `--json` prints it. */
export interface Verification {
  readonly problem: string;
  readonly ok: boolean;
  /** The problem's own code failed, so some of it could not be checked. */
  readonly judgeError: boolean;
  readonly audits: readonly Audit[];
  readonly submissions: readonly SubmissionAudit[];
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
