import { getTimeFactor, type Limits } from '../problem/limits.js';
import type { LoadedTest } from '../problem/tests.js';
import { createLaunch, type Program } from '../program/launch.js';
import { mayBeKilledFromOutside } from '../sandbox/describe.js';
import type { JobQueue } from '../sandbox/job-queue.js';
import type { Launch, RunLimits } from '../sandbox/run.js';
import { Transcript } from '../tools/thread/transcript.js';
import type { CheckResources } from './check/context.js';
import { execute, type RunContext } from './execute.js';
import type { Facts } from './facts.js';
import type { TestResult, Verdict } from './result.js';
import { computeOutputLimit, toRunLimits } from './run-limits.js';
import type { TaskType } from './task-type.js';
import { createPageDetails, createTestResult, type PreviewOptions } from './test-result.js';
import { decideVerdict, type Decision, type Rules } from './verdict.js';

/** A run that exceeds its time limit by no more than this share may have been slowed by the runs beside it. */
const GRACE = 0.1;

export interface RunOptions {
  readonly signal?: AbortSignal | undefined;
  /** In place of the runner's own, as for forks. */
  readonly queue?: JobQueue | undefined;
  /** The test has no answer, so any output passes. */
  readonly skipsCheck?: boolean | undefined;
  /** Records the dialogue, which slows the run. */
  readonly createTranscript?: (() => Transcript) | undefined;
}

export interface Evaluation {
  /** The caller must release `facts.run.output`. */
  readonly facts: Facts;
  readonly decision: Decision;
}

/** How to start the program under one set of limits. */
interface Setting {
  readonly limits: RunLimits;
  /** Its CPU limit includes the grace. */
  readonly launch: Launch;
}

/** Takes one built program through tests, each to its verdict. */
export class Runner {
  readonly #settings = new WeakMap<Limits, Setting>();
  readonly #outOfMemory: RegExp | undefined;

  constructor(
    private readonly taskType: TaskType,
    readonly program: Program,
    readonly queue: JobQueue,
    readonly resources: CheckResources,
    /** Changes each test's limits for this program. */
    private readonly adjustLimits = (limits: Limits): Limits => limits,
  ) {
    const { out_of_memory } = program.language;
    this.#outOfMemory = out_of_memory === undefined ? undefined : new RegExp(out_of_memory);
  }

  /** The problem's time limit for this program's language. */
  get timeLimitMs(): number {
    return this.#getSetting(this.taskType.tools.problem.limits).limits.cpuMs;
  }

  /** The launch under the problem's own limits. */
  get launch(): Launch {
    return this.#getSetting(this.taskType.tools.problem.limits).launch;
  }

  /** A failure that may be the machine's doing gets a second run, with nothing beside it, and that one counts. */
  async evaluate(test: LoadedTest, options: RunOptions = {}): Promise<Evaluation> {
    const context = this.#createContext(test, options);
    const facts = await execute(context);
    const decision = decideVerdict(facts, context.rules);
    if (decision.verdict === 'AC' || !deservesRerun(decision, facts, context)) return { facts, decision };
    context.scratch.release(facts.run.output);
    const again = await execute({ ...context, isAlone: true });
    return { facts: again, decision: decideVerdict(again, context.rules) };
  }

  /** `evaluate`, for a caller that needs only the result and not the output. */
  async judge(test: LoadedTest, options: RunOptions & PreviewOptions = {}): Promise<TestResult> {
    const evaluation = await this.evaluate(test, options);
    const result = createTestResult(test, evaluation, this.program.folder, options);
    const { workspace } = this.taskType.tools;
    const details = workspace.options.addsPageDetails && createPageDetails(result, test, evaluation, options);
    workspace.cache.scratch.release(evaluation.facts.run.output);
    return details ? { ...result, ...details } : result;
  }

  /** Runs the test once more, to record the dialogue with an interactor that is a program. */
  async recordDialogue(test: LoadedTest): Promise<{ verdict: Verdict; dialogue: string | undefined }> {
    const context = this.#createContext(test, { createTranscript: () => new Transcript() });
    const facts = await execute(context);
    context.scratch.release(facts.run.output);
    return { verdict: decideVerdict(facts, context.rules).verdict, dialogue: facts.transcript?.toString() };
  }

  #createContext(test: LoadedTest, options: RunOptions): RunContext {
    const { signal, queue = this.queue, skipsCheck, createTranscript } = options;
    const { taskType, resources } = this;
    const testLimits = test.limits ?? taskType.tools.problem.limits;
    const { limits, launch } = this.#getSetting(testLimits);
    const rules: Rules = {
      limits,
      outputBytes: computeOutputLimit(testLimits, test.answer.length),
      countsStderr: testLimits.countsStderr,
      scoring: test.scoring,
      outOfMemory: this.#outOfMemory,
      crashHints: this.program.crashHints,
    };
    const { scratch } = taskType.tools.workspace.cache;
    return {
      test,
      taskType,
      launch,
      rules,
      queue,
      resources,
      scratch,
      signal,
      isAlone: false,
      skipsCheck,
      createTranscript,
    };
  }

  /** Memoized, since a supervisor is sent its grants again whenever the launch is a different object. */
  #getSetting(testLimits: Limits): Setting {
    let setting = this.#settings.get(testLimits);
    if (!setting) {
      const timeSeconds = testLimits.timeSeconds * getTimeFactor(testLimits, this.program.language);
      const limits = toRunLimits(this.adjustLimits({ ...testLimits, timeSeconds }));
      const withGrace = { ...limits, cpuMs: Math.ceil((1 + GRACE) * limits.cpuMs) };
      setting = { limits, launch: createLaunch(this.program, withGrace, this.taskType.tools.workspace.hidden) };
      this.#settings.set(testLimits, setting);
    }
    return setting;
  }
}

/** A program that really kills itself, or really is too slow, does the same again. */
function deservesRerun({ verdict }: Decision, { run }: Facts, { rules, launch }: RunContext): boolean {
  if (mayBeKilledFromOutside(run)) return true;
  return verdict === 'TLE' && !run.stop && run.cpuMs > rules.limits.cpuMs && run.cpuMs <= launch.limits.cpuMs;
}
