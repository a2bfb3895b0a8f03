import { readPreview } from '../base/content.js';
import { JudgeError } from '../base/errors.js';
import type { Limits } from '../problem/problem.js';
import { withCrashHint } from '../program/crash-hints.js';
import { createLaunch, type Program } from '../program/launch.js';
import { mayBeKilledFromOutside } from '../sandbox/describe.js';
import type { Runs } from '../sandbox/scheduler.js';
import type { Job, Launch, Run, RunLimits } from '../sandbox/run.js';
import type { Workspace } from '../program/workspace.js';
import type { LoadedTest } from './check/checker.js';
import type { Attempt, Examiner, Turn } from './execute.js';
import type { TestResult } from '../judge/result.js';
import { outputLimitOf, runLimitsOf } from './run-limits.js';
import { type Failure, failureOf } from './verdict.js';

/** A run that passes its time limit by no more than this share may have been slowed by its neighbours. */
const GRACE = 0.1;

function resultOf(
  test: LoadedTest,
  { run, failure, dialogue, score, feedback, texts }: Attempt,
  isInteractive: boolean,
): TestResult {
  return {
    name: test.name,
    verdict: failure?.verdict ?? 'AC',
    cpuMs: Math.ceil(run.cpuMs),
    wallMs: Math.ceil(run.wallMs),
    memoryKb: run.memoryKb,
    message: failure?.message ?? '',
    ...(score !== undefined && { score }),
    ...(feedback && { feedback }),
    ...(run.stderr.length > 0 && { stderr: failure ? run.stderr.toString() : readPreview(run.stderr) }),
    ...(texts ??
      (failure && {
        input: readPreview(test.input),
        ...(!isInteractive && { expected: readPreview(test.answer), got: readPreview(run.output) }),
        ...(dialogue !== undefined && { dialogue }),
      })),
  };
}

/** Runs one built submission on cases, and gives each its verdict. */
export class Runner {
  readonly #limits: RunLimits;
  readonly launch: Launch;
  readonly #outOfMemory: RegExp | undefined;
  /** Counts the cancellations, so that a turn from before one starts no run after it. */
  #round = 0;

  constructor(
    private readonly workspace: Workspace,
    private readonly program: Program,
    private readonly problemLimits: Limits,
    private readonly examiner: Examiner,
    private readonly runs: Runs = workspace.submissions,
  ) {
    this.#limits = runLimitsOf(problemLimits);
    this.launch = createLaunch(
      program,
      { ...this.#limits, cpuMs: Math.ceil((1 + GRACE) * this.#limits.cpuMs) },
      workspace.hidden,
    );
    const { out_of_memory } = program.language;
    this.#outOfMemory = out_of_memory === undefined ? undefined : new RegExp(out_of_memory);
  }

  /** The same, with its runs made another way. */
  on(runs: Runs): Runner {
    return new Runner(this.workspace, this.program, this.problemLimits, this.examiner, runs);
  }

  /** `load` is called only when the case's turn comes. */
  async judge(load: () => LoadedTest): Promise<TestResult> {
    const { scratch } = this.workspace.cache;
    const round = this.#round;
    let loaded: LoadedTest | undefined;
    const test = (): LoadedTest => (loaded ??= load());
    let attempt = await this.examiner.attempt(this.#turn(test, 'run', round));
    if (attempt.failure && this.#deservesAnotherRun(attempt.failure, attempt.run)) {
      scratch.release(attempt.run.output);
      attempt = await this.examiner.attempt(this.#turn(test, 'runAlone', round));
    }
    const result = resultOf(test(), attempt, this.examiner.isInteractive);
    scratch.release(attempt.run.output);
    return result;
  }

  /** The failed test with its dialogue, where that takes another run and the run fails alike. */
  async withDialogue(failed: TestResult, load: () => LoadedTest): Promise<TestResult> {
    if (!this.examiner.overhear) return failed;
    const test = load();
    const { failure, dialogue } = await this.examiner.overhear(this.#turn(() => test, 'run', this.#round));
    return failure?.verdict === failed.verdict && dialogue !== undefined ? { ...failed, dialogue } : failed;
  }

  /** Ends every case that is still being judged. */
  cancel(): Promise<void> {
    this.#round++;
    return this.runs.cancel();
  }

  #turn(test: () => LoadedTest, manner: 'run' | 'runAlone', round: number): Turn {
    const outputBytes = (): number => outputLimitOf(this.problemLimits, test().answer.length);
    return {
      test,
      outputBytes,
      run: (prepare) =>
        round === this.#round
          ? this.runs[manner]((): Job => ({ outputBytes: outputBytes(), ...prepare(this.launch) }))
          : Promise.reject(new JudgeError('the run was cancelled')),
      failureOf: (run) => {
        const outOfMemory = run.stderr.length > 0 && this.#outOfMemory?.test(run.stderr.toString()) === true;
        const outputLength = run.outputLength + (this.problemLimits.countsStderr ? run.stderrLength : 0);
        // The new field is first: V8 makes a new hidden class each time that one follows a spread.
        const failure = failureOf({ outOfMemory, ...run, outputLength }, this.#limits, outputBytes());
        if (failure?.verdict !== 'RTE' || run.writeRefused) return failure;
        return { ...failure, message: withCrashHint(failure.message, this.program.crashHints, run) };
      },
    };
  }

  /** Whether the failure may be the machine's doing. A program that really kills itself does so again. */
  #deservesAnotherRun({ verdict }: Failure, run: Run): boolean {
    if (mayBeKilledFromOutside(run)) return true;
    const { stop, cpuMs } = run;
    return verdict === 'TLE' && stop === undefined && cpuMs > this.#limits.cpuMs && cpuMs <= this.launch.limits.cpuMs;
  }
}
