import { MAX } from '../base/limits.js';
import { tryStat } from '../base/paths.js';
import type { TestResultCache } from '../judge/options.js';
import type { Test } from '../problem/tests.js';
import type { TestResult } from '../run/result.js';
import { Submission } from '../run/submission.js';
import type { TaskType } from '../run/task-type.js';
import { wasWaiting } from '../run/verdict.js';
import { loadTest, releaseTest } from '../testset/test-set.js';
import type { TimeBound } from './time-bounds.js';
import type { JudgedSolution, Measurement } from './verification.js';

/** What the timers of one problem's solutions share. */
export interface TimerContext {
  readonly taskType: TaskType;
  readonly tests: ReadonlyMap<string, Test>;
  readonly resultCache: TestResultCache;
  /** Receives the result of each run with a longer limit. */
  readonly onRun: (result: TestResult) => void;
}

export function shareOfLimit({ cpuMs, limitSeconds }: Measurement): number {
  return cpuMs / 1000 / limitSeconds;
}

export function findSlowest(measurements: readonly Measurement[]): Measurement | undefined {
  return measurements.toSorted((a, b) => shareOfLimit(b) - shareOfLimit(a))[0];
}

/** Finds how long a solution takes. Where it got TLE that is unknown, so it runs again with a longer limit. */
export class SolutionTimer {
  #submission: Submission | undefined;
  readonly #reruns = new Map<string, Measurement>();

  /** The longer limit is `factor` times the test's own. */
  constructor(
    private readonly context: TimerContext,
    private readonly judged: JudgedSolution,
    private readonly factor: number,
  ) {}

  /** The slowest of the bound's tests. One that is too slow for the longer limit ends the search. */
  async measure({ tests, group }: TimeBound): Promise<Measurement> {
    const measurements = tests.flatMap(({ name, verdict, cpuMs }) =>
      verdict === 'TLE' ? (this.#reruns.get(name) ?? []) : this.#createMeasurement(name, cpuMs, false),
    );
    for (const test of this.#sortLargestFirst(tests.filter(({ verdict }) => verdict === 'TLE'))) {
      if (measurements.some(({ stopped }) => stopped)) break;
      if (!this.#reruns.has(test.name)) measurements.push(await this.#rerun(test));
    }
    const slowest = measurements.find(({ stopped }) => stopped) ?? findSlowest(measurements);
    if (!slowest) throw new Error('a bound on the time limit has no tests');
    return group ? { ...slowest, group } : slowest;
  }

  close(): void {
    this.#submission?.close();
  }

  #sortLargestFirst(results: readonly TestResult[]): Test[] {
    return results
      .flatMap(({ name }) => this.context.tests.get(name) ?? [])
      .map((test) => ({ test, bytes: tryStat(test.input)?.size ?? 0 }))
      .sort((a, b) => b.bytes - a.bytes)
      .map(({ test }) => test);
  }

  #createMeasurement(test: string, cpuMs: number, stopped: boolean): Measurement {
    const { solution, result } = this.judged;
    const { limits } = this.context.tests.get(test) ?? this.context.taskType.tools.problem;
    const limitSeconds = Number((limits.timeSeconds * (result.timeFactor ?? 1)).toPrecision(6));
    return { submission: solution.name, test, cpuMs, limitSeconds, stopped };
  }

  async #rerun(test: Test): Promise<Measurement> {
    const timeSeconds = Math.min(MAX.timeSeconds, Number((this.factor * test.limits.timeSeconds).toPrecision(6)));
    const result = await this.#judge({ ...test, limits: { ...test.limits, timeSeconds } });
    this.context.onRun(result);
    const stopped = result.verdict === 'TLE';
    const stoppedAtMs = Math.round(1000 * timeSeconds * (this.judged.result.timeFactor ?? 1));
    // A program that sleeps was too slow by the wall clock, and its CPU time would hide that.
    const neededMs = wasWaiting(result) ? Math.min(result.wallMs, stoppedAtMs) : result.cpuMs;
    const measurement = this.#createMeasurement(test.name, stopped ? stoppedAtMs : neededMs, stopped);
    this.#reruns.set(test.name, measurement);
    return measurement;
  }

  async #judge(test: Test): Promise<TestResult> {
    const { taskType, resultCache } = this.context;
    const { scratch } = taskType.tools.workspace.cache;
    this.#submission ??= await Submission.open(taskType.tools, this.judged.file, Promise.resolve(taskType));
    const earlier = resultCache.recall(this.#submission, test);
    if (earlier) return earlier;
    const loaded = loadTest(test, scratch);
    const result = await this.#submission.judge(loaded).finally(() => releaseTest(loaded, scratch));
    resultCache.remember(this.#submission, test, result);
    return result;
  }
}
