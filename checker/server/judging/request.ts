/** The plain data exchanged between the queue and a judging process, whether on the server or on a worker. */
import type { Counterexample, Result } from '../../judge/result.js';
import type { WorkspaceOptions } from '../../program/workspace.js';
import type { TestResult } from '../../run/result.js';

/** What a task gets in its process: the sandbox settings, and the means to abort or pause it from outside. */
export interface TaskOptions<Report = never> extends Pick<WorkspaceOptions, 'config' | 'secretFolders' | 'gate'> {
  readonly signal: AbortSignal;
  readonly onProgress: (progress: Report) => void;
}

/**
 * Identifies one attempt at one judging. Reports count only from the latest attempt of a judging that is still active.
 */
export interface Ticket {
  readonly judging: number;
  readonly attempt: number;
}

export interface JudgeRequest {
  readonly kind: 'verdict' | 'run' | 'shrink';
  readonly problem: string;
  readonly language: string;
  readonly source: string;
  /** The custom input of a run. Null means the samples. */
  readonly input: string | null;
  /** A problem without points is judged on all its tests, which share 100. */
  readonly sharesPoints: boolean;
}

/** Where a problem is on the machine that judges it. */
export interface ProblemLocation {
  readonly path: string;
  /** Set if `path` is the server's zip of a folder: the folder's name inside the zip. Its TypeScript is trusted. */
  readonly packedFolder?: string | undefined;
  /** The time limit that the server derived, if the problem specifies none. */
  readonly timeLimit?: number | undefined;
  /** The problem was made on the server and has no tests yet, so there is nothing at `path`. */
  readonly isBlank?: boolean | undefined;
  /** The zip of the admin's edits. */
  readonly edits?: string | undefined;
}

export interface JudgedTest extends TestResult {
  /** Recorded at judging time, because a later upload may reuse the name for a secret test. */
  readonly isSample: boolean;
}

/** The tests that were judged since the last report. */
export interface Progress {
  readonly total: number;
  readonly tests: readonly JudgedTest[];
}

type StoredCounterexample = Omit<Counterexample, 'validity'> & {
  readonly validity?: Counterexample['validity'] | undefined;
};

/** A judging's result as stored, including secret test data. views/outcome.ts filters it for each caller. */
export interface Outcome
  extends Omit<Result, 'problem' | 'submission' | 'language' | 'tests' | 'counterexample'>, Progress {
  /** One that an earlier release stored has no `validity`. */
  readonly counterexample: StoredCounterexample | null;
  /** Set for a run on custom input. If the input is invalid, the message says why. */
  readonly ownInput?: 'answered' | 'unanswered' | 'invalid' | undefined;
}

export function createJudgeErrorOutcome(message: string): Outcome {
  return { verdict: 'JE', message, score: null, total: 0, tests: [], counterexample: null };
}
