import { setTimeout as sleep } from 'node:timers/promises';
import { errorMessage } from '../../base/errors.js';
import type { Report } from '../api/index.js';
import { complainer } from '../log.js';
import { SECOND } from '../time.js';
import { requireRoom } from './cache-room.js';
import { Judges } from './judges.js';
import type { Order, Place, Ticket } from './order.js';
import type { Queue, Skills } from './queue.js';
import type { Confinement } from './work.js';

const RETRY_MS = 2 * SECOND;

export interface LoopOptions {
  readonly jobs: number;
  readonly skills: Skills;
  readonly placeOf: (problem: string) => Place;
  readonly confinement: Confinement;
}

interface Task {
  readonly stop: AbortController;
  readonly ended: Promise<void>;
}

/** Judges the queue's work on this machine, `jobs` judgings at once. It knows nothing of HTTP. */
export class JudgingLoop {
  readonly #judges: Judges;
  readonly #tasks = new Map<Ticket, Task>();
  /** Those whose results the database has refused so far. */
  readonly #unrecorded = new Set<Ticket>();
  readonly #complain = complainer('judging is held up');
  #isClosed = false;
  #retry: NodeJS.Timeout | undefined;

  constructor(
    private readonly queue: Queue,
    private readonly options: LoopOptions,
  ) {
    this.#judges = new Judges(options.confinement, options.jobs);
    queue.on('added', () => setImmediate(() => this.#dispatch()));
    this.#dispatch();
  }

  /** Unfinished work goes back to the queue. */
  async close(): Promise<void> {
    this.#isClosed = true;
    clearTimeout(this.#retry);
    for (const { stop } of this.#tasks.values()) stop.abort();
    await Promise.all(Array.from(this.#tasks.values(), ({ ended }) => ended));
    await this.#judges.close();
  }

  #dispatch(): void {
    if (this.#isClosed) return;
    const { jobs, skills } = this.options;
    try {
      for (let next; this.#tasks.size < jobs && (next = this.queue.next(skills));) this.#begin(next.id);
      for (const [ticket, { stop }] of this.#tasks) if (this.queue.isUnwanted(ticket, skills)) stop.abort();
      if (this.#unrecorded.size === 0) this.queue.setHoldUp(undefined);
    } catch (error) {
      this.#holdUp(error);
      clearTimeout(this.#retry);
      this.#retry = setTimeout(() => this.#dispatch(), RETRY_MS);
    }
  }

  #begin(id: number): void {
    requireRoom();
    const claimed = this.queue.claim(id);
    if (!claimed) return;
    const stop = new AbortController();
    this.#tasks.set(claimed[0], { stop, ended: this.#carryOut(...claimed, stop.signal) });
  }

  async #carryOut(ticket: Ticket, order: Order, signal: AbortSignal): Promise<void> {
    const report = await this.#judges.attempt({
      ...{ order, signal, placeOf: () => this.options.placeOf(order.problem) },
      onProgress: (progress) => this.queue.take(ticket, { type: 'progress', progress }),
    });
    if (report.type === 'fail') this.#complain(report.reason);
    // On a full disk, a result is held until there is room for it.
    while (!this.#record(ticket, report) && !this.#isClosed) await sleep(RETRY_MS);
    this.#tasks.delete(ticket);
    this.#dispatch();
  }

  #record(ticket: Ticket, report: Report): boolean {
    try {
      this.queue.take(ticket, report);
      this.#unrecorded.delete(ticket);
      return true;
    } catch (error) {
      this.#unrecorded.add(ticket);
      this.#holdUp(`a result can't be saved: ${errorMessage(error)}`);
      return false;
    }
  }

  #holdUp(cause: unknown): void {
    this.#complain(cause);
    this.queue.setHoldUp(errorMessage(cause));
  }
}
