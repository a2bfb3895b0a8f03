import { setTimeout as sleep } from 'node:timers/promises';
import { errorMessage } from '../../base/errors.js';
import type { JudgeReport } from '../api/index.js';
import { createErrorLogger } from '../base/log.js';
import { SECOND } from '../base/time.js';
import { requireFreeSpace } from '../judging/disk-space.js';
import type { JudgeProcessPool } from '../judging/process-pool.js';
import type { JudgeRequest, ProblemLocation, Ticket } from '../judging/request.js';
import type { JudgeQueue, LanguageFilter } from '../queue/queue.js';

const RETRY_MS = 2 * SECOND;

export interface LocalDispatcherOptions {
  readonly jobs: number;
  readonly languageIds: LanguageFilter;
  readonly getLocation: (problem: string) => ProblemLocation;
}

interface ActiveJudging {
  readonly controller: AbortController;
  readonly ended: Promise<void>;
}

/** Takes judgings from the queue and runs them on this machine, up to `jobs` at once. */
export class LocalDispatcher {
  readonly #active = new Map<Ticket, ActiveJudging>();
  /** Judgings whose results could not be written to the database yet. */
  readonly #unsaved = new Set<Ticket>();
  readonly #logError = createErrorLogger('judging is held up');
  #isClosed = false;
  #retry: NodeJS.Timeout | undefined;

  constructor(
    private readonly queue: JudgeQueue,
    private readonly processes: JudgeProcessPool,
    private readonly options: LocalDispatcherOptions,
  ) {
    queue.on('added', () => setImmediate(() => this.#dispatch()));
    this.#dispatch();
  }

  /** Aborts the active judgings, which return to the queue. */
  async close(): Promise<void> {
    this.#isClosed = true;
    clearTimeout(this.#retry);
    for (const { controller } of this.#active.values()) controller.abort();
    await Promise.all(Array.from(this.#active.values(), ({ ended }) => ended));
    await this.processes.close();
  }

  #dispatch(): void {
    if (this.#isClosed) return;
    const { jobs, languageIds } = this.options;
    try {
      for (let next; this.#active.size < jobs && (next = this.queue.peek(languageIds));) this.#start(next.id);
      for (const [ticket, { controller }] of this.#active)
        if (this.queue.shouldAbort(ticket, languageIds)) controller.abort();
      if (this.#unsaved.size === 0) this.queue.setHoldUp(undefined);
    } catch (error) {
      this.#reportHoldUp(error);
      clearTimeout(this.#retry);
      this.#retry = setTimeout(() => this.#dispatch(), RETRY_MS);
    }
  }

  #start(id: number): void {
    requireFreeSpace();
    const claimed = this.queue.claim(id);
    if (!claimed) return;
    const controller = new AbortController();
    this.#active.set(claimed[0], { controller, ended: this.#judge(...claimed, controller.signal) });
  }

  async #judge(ticket: Ticket, request: JudgeRequest, signal: AbortSignal): Promise<void> {
    const report = await this.processes.judge(request, {
      signal,
      getLocation: () => this.options.getLocation(request.problem),
      onProgress: (progress) => this.queue.recordReport(ticket, { type: 'progress', progress }),
    });
    if (report.type === 'fail') this.#logError(report.reason);
    // If the disk is full, keep the result and retry until there is space.
    while (!this.#trySave(ticket, report) && !this.#isClosed) await sleep(RETRY_MS);
    this.#active.delete(ticket);
    this.#dispatch();
  }

  #trySave(ticket: Ticket, report: JudgeReport): boolean {
    try {
      this.queue.recordReport(ticket, report);
      this.#unsaved.delete(ticket);
      return true;
    } catch (error) {
      this.#unsaved.add(ticket);
      this.#reportHoldUp(`a result can't be saved: ${errorMessage(error)}`);
      return false;
    }
  }

  #reportHoldUp(cause: unknown): void {
    this.#logError(cause);
    this.queue.setHoldUp(errorMessage(cause));
  }
}
