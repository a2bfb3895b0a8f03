import type { Message } from '../../i18n/message.js';
import type { Run } from '../../sandbox/run.js';

/**
 * A score as a checker reports it: in score.txt, in score_multiplier.txt, or by testlib's `quitp`. A `partial` one is
 * the share of the test's worth that an output earns although it is not accepted.
 */
export interface Points {
  readonly kind: 'score' | 'multiplier' | 'testlib' | 'partial';
  readonly value: number;
}

/** Where an output differs from its answer, as a byte offset into each. */
export interface Place {
  readonly output: number;
  readonly answer: number;
}

/** What a checker or an interactor reports about a submission. */
export interface CheckResult {
  /** Why the submission is wrong, if it is. */
  readonly rejection: string | undefined;
  /** The rejection in a form that can be translated. Only a comparison gives this and the place. */
  readonly reason?: Message | undefined;
  readonly place?: Place | undefined;
  readonly points?: Points | undefined;
  /** What an ICPC validator wrote for the judges. */
  readonly feedback?: string | undefined;
}

export interface InteractorResult extends CheckResult {
  /** Whether it had reached the end of the submission's output. Known only for a module. */
  readonly sawEnd?: boolean;
  readonly outputLength?: number;
  /** The last lines that the two sides wrote. Known only for a module. */
  readonly dialogue?: string;
}

export interface CheckFiles {
  readonly input: string;
  readonly answer: string;
  /** The folder that it runs in, and may write in. */
  readonly feedback: string;
  /** Saves the output as a file. It is missing for an interactor. */
  readonly output: (() => string) | undefined;
}

/** How a checker program is called, and how it reports. */
export interface CheckerProtocol {
  readonly takesStdin: boolean;
  /** The feedback files in which it may say why it failed. */
  readonly errorFiles: readonly string[];
  createArguments(files: CheckFiles): string[];
  /** For a run that exited by itself. A string says how it broke the protocol. */
  readResult(run: Run, readFeedback: (name: string) => string | undefined): CheckResult | string;
}

/** The result of a checker that gives whole points out of `fullScore`, and accepts only with all of them. */
export function awardPoints(points: number, fullScore: number, message: string): CheckResult {
  if (points >= fullScore) return { rejection: undefined };
  const whole = Math.floor(points);
  if (whole === 0) return { rejection: message || 'the check rejected the output' };
  const feedback = [`partly right, for ${whole} of ${fullScore} points`, message].filter(Boolean).join(': ');
  return { rejection: undefined, points: { kind: 'partial', value: whole / fullScore }, feedback };
}
