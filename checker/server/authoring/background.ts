import { errorMessage } from '../../base/errors.js';
import { createErrorLogger } from '../base/log.js';
import { SECOND } from '../base/time.js';
import { requireFreeSpace } from '../judging/disk-space.js';
import type { SandboxSettings } from '../judging/execute.js';
import { JudgeProcess } from '../judging/judge-process.js';
import type { JudgeProcessPool } from '../judging/process-pool.js';
import type { BackgroundTasks } from './process-main.js';

/** Work starts only after the machine has judged nothing for this long, since one submission often follows another. */
const QUIET_MS = 300;
const RETRY_MS = 5 * SECOND;

export interface BackgroundJob {
  /** Equal for the attempts at one job. */
  readonly key: string;
  /** Does the work, and stores its result. */
  readonly run: (process: JudgeProcess<BackgroundTasks>, signal: AbortSignal) => Promise<void>;
  /** Stores that the work could not be done. */
  readonly fail: (reason: string) => void;
}

/** Its jobs follow from what is in the database, so one that was interrupted is simply offered again. */
export interface JobSource {
  findNextJob(): BackgroundJob | undefined;
}

/**
 * Does one job at a time, and only while this machine judges nothing. A judging never waits for a job: it starts at
 * once, and the job is aborted. What the job had built and run stays in the cache for its next attempt.
 */
export class BackgroundWork {
  readonly #process: JudgeProcess<BackgroundTasks>;
  readonly #logError = createErrorLogger('background work is held up');
  #sources: readonly JobSource[] = [];
  #current: { key: string; controller: AbortController; ended: Promise<void> } | undefined;
  #lastFailed: string | undefined;
  #timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly processes: JudgeProcessPool,
    sandbox: SandboxSettings,
    private readonly onChange: () => void,
  ) {
    this.#process = new JudgeProcess(sandbox, undefined, 'background.cjs');
    processes.on('busy', () => this.#current?.controller.abort());
    processes.on('idle', () => this.wake());
  }

  /** The earlier sources go first. */
  start(sources: readonly JobSource[]): void {
    this.#sources = sources;
    this.wake();
  }

  isRunning(key: string): boolean {
    return this.#current?.key === key;
  }

  /** Call this when the sources' jobs have changed. A job that is no longer the next one is aborted. */
  reconsider(): void {
    if (this.#current && this.#current.key !== this.#findNextJob()?.key) this.#current.controller.abort();
    this.onChange();
    this.wake();
  }

  wake(afterMs = QUIET_MS): void {
    clearTimeout(this.#timer);
    if (this.#sources.length > 0) this.#timer = setTimeout(() => this.#startNext(), afterMs).unref();
  }

  async close(): Promise<void> {
    this.#sources = [];
    this.#current?.controller.abort();
    await this.#current?.ended;
    await this.#process.close();
  }

  #findNextJob(): BackgroundJob | undefined {
    return this.#sources.reduce<BackgroundJob | undefined>((job, source) => job ?? source.findNextJob(), undefined);
  }

  #startNext(): void {
    if (this.#current || !this.processes.isIdle) return;
    const job = this.#findNextJob();
    if (!job) return void this.#process.close();
    const controller = new AbortController();
    const ended = this.#attempt(job, controller.signal)
      .then(
        () => (controller.signal.aborted ? QUIET_MS : 0),
        (error: unknown) => {
          this.#logError(error);
          return RETRY_MS;
        },
      )
      .then((pauseMs) => {
        this.#current = undefined;
        this.onChange();
        this.wake(pauseMs);
      });
    this.#current = { key: job.key, controller, ended };
    this.onChange();
  }

  /** A first failure is retried, because the process may have been killed from outside. */
  async #attempt(job: BackgroundJob, signal: AbortSignal): Promise<void> {
    requireFreeSpace();
    try {
      await job.run(this.#process, signal);
    } catch (error) {
      if (signal.aborted) return;
      if (this.#lastFailed === job.key) job.fail(errorMessage(error));
      this.#lastFailed = job.key;
    }
  }
}
