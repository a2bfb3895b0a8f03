/** What passes between the queue and whatever judges. It is all plain data. */
import type { Result, TestResult } from '../../judge/result.js';

/** One attempt at one judging. Only the latest attempt of a judging that still stands may report. */
export interface Ticket {
  readonly judging: number;
  readonly attempt: number;
}

export interface JudgeRequest {
  readonly kind: 'verdict' | 'run' | 'shrink';
  readonly problem: string;
  readonly language: string;
  readonly source: string;
  /** For a run. Null is the samples. */
  readonly input: string | null;
}

/** Where a problem lies on the machine that judges it. */
export interface ProblemLocation {
  readonly path: string;
  /** Given if `path` is the server's copy of a folder: that folder's name in the zip. Its TypeScript is trusted. */
  readonly packedFolder?: string | undefined;
  /** The limit that the server derived, for a problem that gives none. */
  readonly timeLimit?: number | undefined;
}

export interface JudgedTest extends TestResult {
  /** Noted when it is judged, since a later upload may give the name to a secret test. */
  readonly isSample: boolean;
}

/** The tests that were judged since the last report. */
export interface Progress {
  readonly total: number;
  readonly tests: readonly JudgedTest[];
}

/** A judging's result as it is stored, with all its secrets. */
export interface Outcome extends Omit<Result, 'problem' | 'submission' | 'language' | 'tests'>, Progress {
  /** For a run on the user's own input. Why one is invalid is in the message. */
  readonly ownInput?: 'answered' | 'unanswered' | 'invalid' | undefined;
}

export function createJudgeErrorOutcome(message: string): Outcome {
  return { verdict: 'JE', message, score: null, total: 0, tests: [], counterexample: null };
}
