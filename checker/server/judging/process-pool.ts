import { EventEmitter } from 'node:events';
import { errorMessage } from '../../base/errors.js';
import type { JudgeReport } from '../api/index.js';
import { ExclusiveRuns } from './exclusive-runs.js';
import type { SandboxSettings } from './execute.js';
import { JudgeProcess, type TaskInput, type TaskResult } from './judge-process.js';
import type { JudgeRequest, ProblemLocation, Progress } from './request.js';
import type { JudgingTasks } from './tasks.js';

export interface AttemptOptions {
  readonly getLocation: () => ProblemLocation | Promise<ProblemLocation>;
  readonly signal: AbortSignal;
  readonly onProgress: (progress: Progress) => void;
}

/** The judging processes of one machine. The pool grows to the peak number of concurrent judgings. */
export class JudgeProcessPool extends EventEmitter<{ busy: []; idle: [] }> {
  readonly #idle: JudgeProcess[] = [];
  readonly #exclusiveRuns = new ExclusiveRuns();
  readonly #closing = new AbortController();
  #running = 0;

  constructor(
    private readonly sandbox: SandboxSettings,
    private readonly jobs: number,
  ) {
    super();
  }

  get isClosed(): boolean {
    return this.#closing.signal.aborted;
  }

  get isIdle(): boolean {
    return this.#running === 0;
  }

  /** Returns the final report. An aborted judging is always released without a verdict, even if it had finished. */
  async judge(request: JudgeRequest, { getLocation, signal, onProgress }: AttemptOptions): Promise<JudgeReport> {
    const judgeProcess = this.#idle.pop() ?? new JudgeProcess(this.sandbox, this.jobs);
    try {
      const location = await getLocation();
      const onWaiting = (): void => this.#exclusiveRuns.enqueue(judgeProcess);
      const outcome = await this.#track(judgeProcess, () =>
        judgeProcess.run('judge', { request, location }, { signal, onProgress, onWaiting }),
      );
      return signal.aborted ? { type: 'release' } : { type: 'finish', outcome };
    } catch (error) {
      return signal.aborted ? { type: 'release' } : { type: 'fail', reason: errorMessage(error) };
    } finally {
      this.#idle.push(judgeProcess);
    }
  }

  /** Runs a task that somebody waits for, in a process beside those that judge. Exclusive runs pause it like them. */
  async runBeside<Name extends Exclude<keyof JudgingTasks, 'judge'>>(
    name: Name,
    input: TaskInput<JudgingTasks[Name]>,
  ): Promise<TaskResult<JudgingTasks[Name]>> {
    const judgeProcess = new JudgeProcess(this.sandbox, this.jobs + 1);
    const listeners = { signal: this.#closing.signal, onWaiting: () => this.#exclusiveRuns.enqueue(judgeProcess) };
    try {
      return await this.#track(judgeProcess, () => judgeProcess.run(name, input, listeners));
    } finally {
      await judgeProcess.close();
    }
  }

  /** Call this only after all judgings have ended. */
  async close(): Promise<void> {
    this.#closing.abort();
    await Promise.all(this.#idle.map((judgeProcess) => judgeProcess.close()));
  }

  async #track<Value>(judgeProcess: JudgeProcess, work: () => Promise<Value>): Promise<Value> {
    if (++this.#running === 1) this.emit('busy');
    try {
      return await this.#exclusiveRuns.track(judgeProcess, work);
    } finally {
      if (--this.#running === 0) this.emit('idle');
    }
  }
}
