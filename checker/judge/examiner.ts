import type { Content } from '../content.js';
import { JudgeError } from '../errors.js';
import type { ProblemCode } from '../problem/code/problem-code.js';
import type { Job, Launch, Run } from '../sandbox/run.js';
import { type Case, type OutputCheck, outputCheckOf } from './check.js';
import { runOnFiles } from './file-run.js';
import { interactionOf } from './interaction/interaction.js';
import type { TestResult } from './result.js';
import { runLimitsOf } from './run-limits.js';
import type { Failure } from './verdict.js';

/** One submission's go at one case. */
export interface Turn {
  /** Loaded on first use, so ask only from `prepare` on, and a long queue holds no inputs. */
  test(): Case;
  outputBytes(): number;
  /** `prepare` is called when a supervisor is free. */
  run(prepare: (launch: Launch) => Omit<Job, 'outputBytes'>): Promise<Run>;
  /** The run's failure whatever it printed, if it has one. */
  failureOf(run: Run): Failure | undefined;
}

export interface Attempt {
  readonly run: Run;
  readonly failure: Failure | undefined;
  readonly dialogue?: string | undefined;
  /** What the result shows whatever the verdict, in place of what a failure shows. */
  readonly texts?: Pick<TestResult, 'input' | 'expected' | 'got'>;
}

/** A problem's way of putting a case to a submission, and of deciding how it did. */
export interface Examiner {
  readonly isInteractive: boolean;
  attempt(turn: Turn): Promise<Attempt>;
  /** As `attempt`, but slower and with the dialogue, where `attempt` can't give that. */
  overhear?(turn: Turn): Promise<Attempt>;
}

async function checked(check: OutputCheck, test: Case, output: Content): Promise<Failure | undefined> {
  try {
    const message = await check(test, output);
    return message === undefined ? undefined : { verdict: 'WA', message };
  } catch (error) {
    if (error instanceof JudgeError) return { verdict: 'JE', message: error.message };
    throw error;
  }
}

async function runOnStreams(turn: Turn): Promise<Attempt> {
  const run = await turn.run((launch) => ({ launch, input: turn.test().input }));
  return { run, failure: turn.failureOf(run) };
}

/** `otherCheck` takes the place of the problem's, unless it is interactive. */
export async function examinerOf(code: ProblemCode, otherCheck?: OutputCheck): Promise<Examiner> {
  const { check: kind, limits, fileIo } = code.problem;
  if (kind.kind === 'interactor') return interactionOf(code, kind, runLimitsOf(limits).wallMs);
  const check = otherCheck ?? (await outputCheckOf(code, kind));
  return {
    isInteractive: false,
    async attempt(turn) {
      const { run, failure } = await (fileIo
        ? runOnFiles(turn, fileIo, code.workspace.cache.scratch)
        : runOnStreams(turn));
      return { run, failure: failure ?? (await checked(check, turn.test(), run.output)) };
    },
  };
}
