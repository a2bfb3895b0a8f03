import { KIB } from '../base/limits.js';
import { type Content, saveContent } from '../base/content.js';
import { JudgeError } from '../base/errors.js';
import type { ProblemTools } from '../tools/problem-tools.js';
import type { Check, InteractorFile } from '../problem/problem.js';
import type { Job, Launch, Run } from '../sandbox/run.js';
import type { Scratch } from '../base/scratch.js';
import { type LoadedTest, type OutputCheck, type OutputJudge, outputJudgeOf } from './check/checker.js';
import { runOnFiles } from '../judge/file-run.js';
import { interactionOf } from './interaction/interaction.js';
import type { Judgement } from '../tools/protocols/protocol.js';
import type { TestResult } from '../judge/result.js';
import { runLimitsOf } from './run-limits.js';
import { inPasses, thenChecked } from '../judge/stages.js';
import { inSurroundings } from '../judge/surroundings.js';
import { scored } from '../judge/test-score.js';
import type { Failure } from './verdict.js';

/** One submission's go at one case. */
export interface Turn {
  /** Loaded on first use, so ask only from `prepare` on, and a long queue holds no inputs. */
  test(): LoadedTest;
  outputBytes(): number;
  /** `prepare` is called when a supervisor is free. */
  run(prepare: (launch: Launch) => Omit<Job, 'outputBytes'>): Promise<Run>;
  /** The run's failure whatever it printed, if it has one. */
  failureOf(run: Run): Failure | undefined;
}

export interface Attempt extends Omit<Judgement, 'rejection'> {
  readonly run: Run;
  readonly failure: Failure | undefined;
  readonly score?: number | undefined;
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

export type Go = (turn: Turn) => Promise<Attempt>;

/** Does something around each attempt, such as repeating it or scoring it. */
export type Layer = (go: Go, turn: Turn) => Promise<Attempt>;

/** An output that is larger than this waits for a program to check it on disk. */
const HELD_BYTES = 64 * KIB;

export async function checked(judge: OutputJudge, test: LoadedTest, output: Content): Promise<Omit<Attempt, 'run'>> {
  try {
    const { rejection, points, feedback } = await judge(test, output);
    return { failure: rejection === undefined ? undefined : { verdict: 'WA', message: rejection }, points, feedback };
  } catch (error) {
    if (error instanceof JudgeError) return { failure: { verdict: 'JE', message: error.message } };
    throw error;
  }
}

function setAside(run: Run, scratch: Scratch): Run {
  if (!Buffer.isBuffer(run.output) || run.output.length <= HELD_BYTES) return run;
  const output = { path: scratch.name('output'), length: run.output.length };
  saveContent(run.output, output.path);
  // The two streams share one buffer.
  return { ...run, output, stderr: Buffer.from(run.stderr) };
}

async function runOnStreams(turn: Turn): Promise<Attempt> {
  const run = await turn.run((launch) => ({ launch, input: turn.test().input }));
  return { run, failure: turn.failureOf(run) };
}

async function batchOf(
  code: ProblemTools,
  check: Exclude<Check, InteractorFile>,
  other?: OutputCheck,
): Promise<Examiner> {
  const judge: OutputJudge = other
    ? async (test, output) => ({ rejection: await other(test, output) })
    : await outputJudgeOf(code, check);
  const { fileIo } = code.problem;
  const { scratch } = code.workspace.cache;
  return {
    isInteractive: false,
    async attempt(turn) {
      const attempt = await (fileIo ? runOnFiles(turn, fileIo, scratch) : runOnStreams(turn));
      if (attempt.failure) return attempt;
      const run = check.kind === 'program' ? setAside(attempt.run, scratch) : attempt.run;
      return { run, ...(await checked(judge, turn.test(), run.output)) };
    },
  };
}

function within(inner: Examiner, layer: Layer): Examiner {
  const overhear = inner.overhear?.bind(inner);
  return {
    isInteractive: inner.isInteractive,
    attempt: (turn) => layer((next) => inner.attempt(next), turn),
    ...(overhear && { overhear: (turn: Turn) => layer(overhear, turn) }),
  };
}

/** From the innermost out. A plain problem has none. */
async function layersOf(code: ProblemTools): Promise<Layer[]> {
  const { check, stored, passes, scoring, writesFiles = false } = code.problem;
  const { scratch } = code.workspace.cache;
  const layers: Layer[] = [];
  if (writesFiles || stored.some(({ settings }) => settings?.arguments ?? settings?.files))
    layers.push(inSurroundings(scratch, writesFiles));
  if (check.kind === 'interactor' && check.checker)
    layers.push(thenChecked(scratch, await outputJudgeOf(code, check.checker)));
  if (passes !== undefined) layers.push(inPasses(scratch, passes));
  if (scoring || ('protocol' in check && check.protocol === 'testlib'))
    layers.push(async (go, turn) => scored(await go(turn), turn.test().settings?.scoring));
  return layers;
}

/** `otherCheck` takes the place of the problem's, unless it is interactive. */
export async function examinerOf(code: ProblemTools, otherCheck?: OutputCheck): Promise<Examiner> {
  const { check, limits } = code.problem;
  const [core, layers] = await Promise.all([
    check.kind === 'interactor'
      ? interactionOf(code, check, runLimitsOf(limits).wallMs)
      : batchOf(code, check, otherCheck),
    layersOf(code),
  ]);
  return layers.reduce(within, core);
}
