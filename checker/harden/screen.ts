/** Finds out cheaply which suspects fail which tests. What it finds is confirmed before it is reported. */
import { CancelledError, JudgeError } from '../base/errors.js';
import type { Limits } from '../problem/limits.js';
import type { LoadedTest } from '../problem/tests.js';
import type { CheckResources } from '../run/check/context.js';
import type { TaskType } from '../run/task-type.js';
import type { BatchProgram, Task } from './batch-program.js';
import { forEachInTime, type IsLate } from './clock.js';
import type { Suspect } from './suspect.js';

/** A suspect is stopped when it has taken this many times as long as is usual, and this much more. */
const SLOW_FACTOR = 5;
const SLOW_MARGIN_MS = 50;
/** A real submission gets the whole time limit on a longer input. */
const SHORT_BYTES = 4096;
/** For each suspect in one call, since a checker that is a program costs a process for each output. */
const MAX_COSTLY_CHECKS = 16;

export type Outcome = 'passed' | 'failed' | 'timed out';

export interface Assignment {
  readonly suspect: Suspect;
  readonly tests: readonly LoadedTest[];
  /** The outputs that are known to be right, besides the tests' answers. */
  readonly rightOutputs?: ReadonlyMap<LoadedTest, Buffer | undefined> | undefined;
}

/** Is told of each outcome. It returns false if no more of that suspect's are wanted. */
export type OnOutcome = (suspect: Suspect, test: LoadedTest, outcome: Outcome) => boolean;

export class Screen {
  readonly #limits = new Map<string, Limits>();
  readonly #resources: CheckResources;

  constructor(readonly taskType: TaskType) {
    const { tools } = taskType;
    this.#resources = { queue: tools.createQueue('tool'), thread: tools.thread };
  }

  /** An output that the checker fails on is not accepted either. */
  async isRejected(test: LoadedTest, output: Buffer): Promise<boolean> {
    try {
      return (await this.taskType.checker({ test, resources: this.#resources }, output)).rejection !== undefined;
    } catch (error) {
      if (error instanceof JudgeError && !(error instanceof CancelledError)) return true;
      throw error;
    }
  }

  /** The suspects must have batches, and the tests must be small. Some tests may get no outcome. */
  async runBatches(assignments: readonly Assignment[], isLate: IsLate, onOutcome: OnOutcome): Promise<void> {
    const byBatch = new Map<BatchProgram, Task[]>();
    const tasks = assignments.map(({ suspect: { batch, number }, tests }): Task => {
      const task = { number, inputs: tests.map(({ input }) => input as Buffer), results: [] };
      const others = byBatch.get(batch as BatchProgram) ?? [];
      byBatch.set(batch as BatchProgram, others);
      others.push(task);
      return task;
    });
    await Promise.all(Array.from(byBatch, ([batch, own]) => batch.run(own, isLate)));
    const isCostly = this.taskType.check.kind === 'program';
    const { jobs } = this.taskType.tools.workspace;
    await forEachInTime(assignments.entries(), 2 * jobs, isCostly ? isLate : () => false, async ([at, assignment]) => {
      const { suspect, tests, rightOutputs } = assignment;
      let checksLeft = isCostly ? MAX_COSTLY_CHECKS : Infinity;
      for (const [index, result] of (tasks[at] as Task).results.entries()) {
        const test = tests[index] as LoadedTest;
        const right = rightOutputs?.get(test) ?? test.answer;
        let outcome: Outcome;
        if (typeof result === 'string') outcome = result;
        else if (Buffer.isBuffer(right) && result.equals(right)) outcome = 'passed';
        else if (checksLeft-- > 0) outcome = (await this.isRejected(test, result)) ? 'failed' : 'passed';
        else continue;
        if (!onOutcome(suspect, test, outcome)) break;
      }
    });
  }

  /** An ordinary run, under a time limit that is cut to what a right program could need. */
  async runAlone({ runner, origin, mutation }: Suspect, test: LoadedTest): Promise<Outcome> {
    const { problem, workspace } = this.taskType.tools;
    const usualMs = origin.cpuMs.get(test) ?? origin.slowestMs;
    const full = test.limits ?? problem.limits;
    const limits = mutation || test.input.length < SHORT_BYTES ? this.#cutLimits(full, usualMs) : full;
    const { facts, decision } = await runner.evaluate({ ...test, limits });
    workspace.cache.scratch.release(facts.run.output);
    return decision.verdict === 'AC' ? 'passed' : decision.verdict === 'TLE' ? 'timed out' : 'failed';
  }

  /** There are few such objects, since a runner keeps a launch for each. */
  #cutLimits(full: Limits, usualMs: number): Limits {
    const seconds = 2 ** Math.ceil(Math.log2((SLOW_FACTOR * usualMs + SLOW_MARGIN_MS) / 1000));
    if (seconds >= full.timeSeconds) return full;
    const key = `${seconds} ${full.memoryMib}`;
    const limits = this.#limits.get(key) ?? { ...full, timeSeconds: seconds };
    this.#limits.set(key, limits);
    return limits;
  }
}
