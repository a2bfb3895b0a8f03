/** Runs many mutants on many small inputs in few processes, by the restart shim or by a schema's own harness. */
import { readHead } from '../base/content.js';
import { KIB } from '../base/limits.js';
import { JAVA_BATCH_CLASS } from '../mutate/harnesses.js';
import type { Grammar } from '../mutate/syntax-tree.js';
import { addArguments, createLaunch, type Program } from '../program/launch.js';
import { decodeResults, encodeBatch, MAX_REPLY_BYTES, type RestartResult } from '../program/restart-protocol.js';
import { toRunLimits } from '../run/run-limits.js';
import { exitedCleanly } from '../sandbox/describe.js';
import type { JobQueue } from '../sandbox/job-queue.js';
import type { Launch } from '../sandbox/run.js';
import type { ProblemTools } from '../tools/problem-tools.js';
import { forEachInTime, type IsLate } from './clock.js';

export const MAX_BATCH_INPUT_BYTES = 64 * KIB;
const MAX_RUNS_PER_PROCESS = 4096;
const MAX_BYTES_PER_PROCESS = 1024 * KIB;
/** A process starts no more runs after this long, so that deadlines are kept. */
const BATCH_MS = { cpp: 150, python: 300, java: 1500 };

export interface Task {
  /** The mutant's number in its schema. Undefined for a program that is no schema. */
  readonly number: number | undefined;
  readonly inputs: readonly Buffer[];
  /** The task ends at the timeout after this many. */
  readonly spareTimeouts?: number;
  /** One for each input, as far as the task has come. */
  readonly results: RestartResult[];
}

function isFinished({ inputs, results, spareTimeouts = 0 }: Task): boolean {
  return results.length === inputs.length || results.filter((result) => result === 'timed out').length > spareTimeouts;
}

function* groupTasks(tasks: readonly Task[], maxRuns: number): Generator<Task[]> {
  let group: Task[] = [];
  let runs = 0;
  let bytes = 0;
  for (const task of tasks) {
    group.push(task);
    runs += task.inputs.length;
    bytes += task.inputs.reduce((sum, { length }) => sum + length, 0);
    if (runs < maxRuns && bytes < MAX_BYTES_PER_PROCESS) continue;
    yield group;
    group = [];
    runs = bytes = 0;
  }
  yield group;
}

export class BatchProgram {
  readonly #launch: Launch;
  readonly #queue: JobQueue;

  /** `runMs` is the CPU time after which a run has timed out. */
  constructor(
    private readonly tools: ProblemTools,
    program: Program,
    private readonly grammar: Grammar,
    private readonly runMs: number,
  ) {
    const { workspace, problem } = tools;
    const limits = toRunLimits({ ...problem.limits, timeSeconds: 1 + (BATCH_MS[grammar] + 2 * runMs) / 1000 });
    const entry = program.entry ?? '';
    const launch = (own: Program): Launch => createLaunch(own, limits, workspace.hidden);
    this.#launch =
      grammar === 'java'
        ? addArguments(launch({ ...program, entry: entry.replace(/[^.]*$/, JAVA_BATCH_CLASS) }), [entry])
        : launch(program);
    this.#queue = tools.createQueue('submission');
  }

  /** Fills in the tasks' results, the first tasks' first. A task may be left unfinished. */
  run(tasks: readonly Task[], isLate: IsLate): Promise<void> {
    const { jobs } = this.tools.workspace;
    const runs = tasks.reduce((sum, { inputs }) => sum + inputs.length, 0);
    const groups = groupTasks(tasks, Math.min(runs / jobs, MAX_RUNS_PER_PROCESS));
    return forEachInTime(groups, jobs, isLate, (group) => this.#runGroup(group, isLate));
  }

  async #runGroup(group: readonly Task[], isLate: IsLate): Promise<void> {
    for (let left; (left = group.filter((task) => !isFinished(task))).length > 0 && !isLate();) {
      if (await this.#runProcess(left)) continue;
      // Results are lost with a process, so the task that ended it is found by halving. That one is given up.
      const half = left.length >> 1;
      for (const part of half > 0 ? [left.slice(0, half), left.slice(half)] : []) await this.#runGroup(part, isLate);
      return;
    }
  }

  /** Returns false if the process did not end in good order. */
  async #runProcess(tasks: readonly Task[]): Promise<boolean> {
    const runs = tasks.flatMap((task) => {
      const selector = Buffer.alloc(task.number === undefined ? 0 : 4);
      if (task.number !== undefined) selector.writeUInt32LE(task.number);
      return task.inputs.slice(task.results.length).map((input) => ({ task, input: Buffer.concat([selector, input]) }));
    });
    const settings = { runMs: this.runMs, batchMs: BATCH_MS[this.grammar], maxTimeouts: 1 };
    const { bytes, count } = encodeBatch(
      runs.map(({ input }) => input),
      { ...settings, memoryKb: this.#launch.limits.memoryKb },
    );
    const run = await this.#queue.run({ launch: this.#launch, input: bytes, outputBytes: MAX_REPLY_BYTES });
    const results = decodeResults(readHead(run.output, MAX_REPLY_BYTES), count);
    this.tools.workspace.cache.scratch.release(run.output);
    for (const [index, result] of results.entries()) runs[index]?.task.results.push(result);
    return (exitedCleanly(run) || run.stop === 'output') && results.length > 0;
  }
}
