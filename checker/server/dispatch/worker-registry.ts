import type { Heartbeat, Language, Reply, JudgeReport, Worker } from '../api/index.js';
import type { JudgeRequest, Ticket } from '../judging/request.js';
import type { JudgeQueue } from '../queue/queue.js';
import { createErrorLogger } from '../base/log.js';
import { HttpError } from '../base/http-error.js';
import { formatTime, SECOND } from '../base/time.js';
import type { RedisDispatcher } from './redis-dispatcher.js';

/**
 * Silence is counted in one-second timer ticks instead of by the clock, so that a stall of the server does not mark its
 * workers as lost.
 */
const LOST_AFTER_TICKS = 15;
const FORGOTTEN_AFTER_TICKS = 600;

interface Lease {
  readonly ticket: Ticket;
  silentTicks: number;
}

interface RegisteredWorker extends Omit<Heartbeat, 'holding'> {
  readonly languageIds: readonly string[];
  readonly queueName: string;
  /** Keyed by judging id. */
  readonly leases: Map<number, Lease>;
  readonly seenAt: number;
  silentTicks: number;
  judged: number;
}

function findLease(worker: RegisteredWorker | undefined, { judging, attempt }: Ticket): Lease | undefined {
  const lease = worker?.leases.get(judging);
  return lease?.ticket.attempt === attempt ? lease : undefined;
}

/**
 * Tracks the workers through their heartbeats, and the judgings leased to each. A lease that is not renewed expires,
 * and its judging is requeued. This state is not kept in Redis, which may lose data.
 */
export class WorkerRegistry {
  readonly #workers = new Map<string, RegisteredWorker>();
  readonly #timer = setInterval(() => this.#tick(), SECOND).unref();
  readonly #logError = createErrorLogger("a lost worker's work is held up");

  constructor(
    private readonly queue: JudgeQueue,
    readonly redisDispatcher: RedisDispatcher,
    /** Called when a worker joins, is lost, leaves, or reports a different hold-up. */
    private readonly onChange: () => void,
  ) {}

  recordHeartbeat(id: string, { holding, ...info }: Heartbeat): Reply<'PUT /api/v1/workers/:worker'> {
    const languageIds = info.languages.map((language) => language.id);
    const worker: RegisteredWorker = {
      ...(this.#workers.get(id) ?? { leases: new Map(), judged: 0 }),
      ...info,
      holdUp: info.holdUp,
      languageIds,
      queueName: this.redisDispatcher.ensureQueue(languageIds),
      seenAt: Date.now(),
      silentTicks: 0,
    };
    const earlier = this.#workers.get(id);
    if (!earlier || earlier.silentTicks >= LOST_AFTER_TICKS || earlier.holdUp !== worker.holdUp) this.onChange();
    this.#workers.set(id, worker);
    const unwanted = holding.filter((ticket) => {
      const lease = findLease(worker, ticket);
      if (lease) lease.silentTicks = 0;
      return !lease || this.queue.shouldAbort(ticket, languageIds);
    });
    return { queue: worker.queueName, unwanted };
  }

  claim(id: string, judging: number): [Ticket, JudgeRequest] | undefined {
    const worker = this.#workers.get(id);
    if (!worker) throw new HttpError(503, 'this server has had no heartbeat from the worker yet', 1);
    const hasLanguage = worker.languageIds.includes(this.queue.byId(judging)?.language ?? '');
    const claimed = hasLanguage ? this.queue.claim(judging) : undefined;
    if (claimed) worker.leases.set(judging, { ticket: claimed[0], silentTicks: 0 });
    return claimed;
  }

  /** Returns false if the report was ignored because its ticket is out of date or belongs to another worker. */
  recordReport(id: string, ticket: Ticket, report: JudgeReport): boolean {
    const worker = this.#workers.get(id);
    if (!worker || !findLease(worker, ticket)) return false;
    const isCurrent = this.queue.isCurrent(ticket);
    this.queue.recordReport(ticket, report);
    if (report.type !== 'progress') worker.leases.delete(ticket.judging);
    if (isCurrent && report.type === 'finish') worker.judged++;
    return isCurrent;
  }

  remove(id: string): void {
    for (const { ticket } of this.#workers.get(id)?.leases.values() ?? [])
      this.recordReport(id, ticket, { type: 'release' });
    this.#workers.delete(id);
    this.onChange();
  }

  list(): Worker[] {
    return Array.from(this.#workers, ([id, { name, jobs, leases, judged, languageIds, seenAt, silentTicks }]) => ({
      id,
      name,
      jobs,
      judged,
      busy: leases.size,
      languages: [...languageIds],
      seenAt: formatTime(seenAt),
      state: silentTicks >= LOST_AFTER_TICKS ? 'lost' : leases.size > 0 ? 'busy' : 'idle',
    }));
  }

  /** The workers that are not lost. */
  listAlive(): Pick<RegisteredWorker, 'name' | 'languageIds' | 'holdUp'>[] {
    return [...this.#workers.values()].filter(({ silentTicks }) => silentTicks < LOST_AFTER_TICKS);
  }

  listLanguages(): Language[] {
    return [...this.#workers.values()].flatMap(({ languages }) => languages);
  }

  close(): void {
    clearInterval(this.#timer);
    this.redisDispatcher.close();
  }

  #tick(): void {
    const inUse = new Set<string>();
    for (const [id, worker] of this.#workers) {
      if (++worker.silentTicks < LOST_AFTER_TICKS) inUse.add(worker.queueName);
      if (worker.silentTicks === LOST_AFTER_TICKS) this.onChange();
      for (const lease of worker.leases.values())
        if (++lease.silentTicks >= LOST_AFTER_TICKS) this.#expire(id, worker, lease);
      if (worker.silentTicks >= FORGOTTEN_AFTER_TICKS && worker.leases.size === 0) this.#workers.delete(id);
    }
    this.redisDispatcher.sync(inUse);
  }

  #expire(id: string, { name }: RegisteredWorker, { ticket }: Lease): void {
    try {
      this.recordReport(id, ticket, { type: 'fail', reason: `the worker ${name} stopped answering` });
    } catch (error) {
      this.#logError(error);
    }
  }
}
