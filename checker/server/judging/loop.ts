import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '../../errors.js';
import { log } from '../log.js';
import { SECOND } from '../time.js';
import { requireRoom } from './cache-room.js';
import { judgeErrorOf, type Order, type Place, type Ticket } from './order.js';
import { JudgeProcess } from './process.js';
import type { Queue } from './queue.js';
import type { Confinement } from './work.js';

const RETRY_MS = 2 * SECOND;

export interface LoopOptions {
  readonly jobs: number;
  readonly placeOf: (problem: string) => Place | undefined;
  readonly confinement: Confinement;
}

interface Task {
  readonly ticket: Ticket;
  readonly order: Order;
  readonly stop: AbortController;
}

/** Judges the queue's work on this machine, `jobs` judgings at once. It knows nothing of HTTP. */
export class JudgingLoop {
  readonly #idle: JudgeProcess[];
  readonly #tasks = new Map<Task, Promise<void>>();
  #isClosed = false;
  #retry: NodeJS.Timeout | undefined;
  #lastFault = '';

  constructor(
    private readonly queue: Queue,
    private readonly options: LoopOptions,
  ) {
    this.#idle = Array.from({ length: options.jobs }, () => new JudgeProcess());
    queue.on('added', () => setImmediate(() => this.#dispatch()));
    this.#dispatch();
  }

  /** Unfinished work goes back to the queue. */
  async close(): Promise<void> {
    this.#isClosed = true;
    clearTimeout(this.#retry);
    for (const { stop } of this.#tasks.keys()) stop.abort();
    await Promise.all(this.#tasks.values());
    await Promise.all(this.#idle.map((judge) => judge.close()));
  }

  #dispatch(): void {
    if (this.#isClosed) return;
    try {
      for (let next; this.#idle.length > 0 && (next = this.queue.next());) this.#begin(next.id);
      this.#makeWay();
    } catch (error) {
      this.#complain(error);
      clearTimeout(this.#retry);
      this.#retry = setTimeout(() => this.#dispatch(), RETRY_MS);
    }
  }

  /** Ends work that a rejudge has replaced, and all shrinking while other work waits. */
  #makeWay(): void {
    const isWanted = (this.queue.next()?.lane ?? 'shrink') !== 'shrink';
    for (const { ticket, order, stop } of this.#tasks.keys())
      if ((isWanted && order.kind === 'shrink') || !this.queue.holds(ticket)) stop.abort();
  }

  #begin(id: number): void {
    requireRoom();
    const claimed = this.queue.claim(id);
    const judge = claimed && this.#idle.pop();
    if (!judge) return;
    const task = { ticket: claimed[0], order: claimed[1], stop: new AbortController() };
    const ended = this.#attempt(judge, task)
      .then((record) => this.#persist(record))
      .then(() => {
        this.#tasks.delete(task);
        this.#idle.push(judge);
        this.#dispatch();
      });
    this.#tasks.set(task, ended);
  }

  /** Returns what records the attempt's end. */
  async #attempt(judge: JudgeProcess, { ticket, order, stop }: Task): Promise<() => void> {
    const { queue, options } = this;
    const { path, timeLimit } = options.placeOf(order.problem) ?? {};
    if (path === undefined)
      return () => queue.finish(ticket, judgeErrorOf(`the server no longer has ${order.problem}`));
    try {
      const outcome = await judge.judge(
        { order, place: { path, timeLimit }, confinement: options.confinement },
        stop.signal,
        (progress) => {
          queue.report(ticket, progress);
        },
      );
      return () => (stop.signal.aborted ? queue.release(ticket) : queue.finish(ticket, outcome));
    } catch (error) {
      if (stop.signal.aborted) return () => queue.release(ticket);
      this.#complain(error);
      return () => queue.fail(ticket, messageOf(error));
    }
  }

  /** On a full disk, a result is held until there is room for it. */
  async #persist(record: () => void): Promise<void> {
    for (;;) {
      try {
        record();
        return;
      } catch (error) {
        this.#complain(error);
        if (this.#isClosed) return;
        await sleep(RETRY_MS);
      }
    }
  }

  #complain(error: unknown): void {
    if (messageOf(error) !== this.#lastFault) log(`judging is held up: ${messageOf(error)}`);
    this.#lastFault = messageOf(error);
  }
}
