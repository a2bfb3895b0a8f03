import { Queue as BullQueue } from 'bullmq';
import type { Redis } from 'ioredis';
import { digest } from '../../cache/cache.js';
import type { Queue, Waiting } from '../judging/queue.js';
import { complainOfRedis, connect, type JobData, PREFIX } from './redis.js';

const JOBS_AT_ONCE = 500;
/** BullMQ's priorities run from 1 to 2^21 - 1, which leaves each of our four this many turns. */
const TURNS = 2 ** 19 - 1;

/** BullMQ ignores a job whose id it has, so filling twice is harmless, and each new attempt needs a new id. */
function jobIdOf({ judging, attempt }: Waiting): string {
  return `${judging}-${attempt}`;
}

/** The BullMQ queue of all workers that have the same languages. */
class Pool {
  readonly #bull: BullQueue<JobData>;
  /** Redis may lack some of what waits. */
  isStale = true;
  #isChecking = false;

  constructor(
    name: string,
    redis: Redis,
    private readonly skills: readonly string[],
    private readonly queue: Queue,
  ) {
    this.#bull = new BullQueue<JobData>(name, {
      ...{ connection: redis, prefix: PREFIX, streams: { events: { maxLen: 100 } } },
      // Else a queue that was made while Redis was down would be broken for good.
      ...{ skipWaitingForReady: true, skipVersionCheck: true },
      defaultJobOptions: { removeOnComplete: true, removeOnFail: true },
    }).on('error', complainOfRedis);
  }

  add(judgings: readonly number[]): Promise<void> {
    return this.#trying(() => this.#send(this.queue.waitingAmong(this.skills, judgings)));
  }

  /** Whatever Redis has lost comes to the head of the queue in the end, so only the head is looked for. */
  async check(): Promise<void> {
    if (this.#isChecking) return;
    this.#isChecking = true;
    await this.#trying(async () => {
      const hasLost = await this.#lacksHead();
      if (!this.isStale && !hasLost) return;
      this.isStale = false;
      await this.#send(this.queue.waiting(this.skills, -1), hasLost);
    });
    this.#isChecking = false;
  }

  close(): Promise<void> {
    return this.#bull.close();
  }

  async #lacksHead(): Promise<boolean> {
    const [head] = this.queue.waiting(this.skills, 1);
    if (!head) return false;
    // A job's record and its place in the queue are separate keys, and Redis may evict either.
    const job = await this.#bull.getJob(jobIdOf(head));
    if (job && (await job.getState()) !== 'unknown') return false;
    // It may have been done meanwhile.
    return this.queue.waitingAmong(this.skills, [head.judging])[0]?.attempt === head.attempt;
  }

  /** With `afresh`, old records go first, since BullMQ would take each for a job that is still queued. */
  async #send(all: readonly Waiting[], afresh = false): Promise<void> {
    for (let from = 0; from < all.length; from += JOBS_AT_ONCE) {
      const jobs = all.slice(from, from + JOBS_AT_ONCE).map((waiting) => ({
        ...{ name: 'judge', data: { judging: waiting.judging } },
        opts: { jobId: jobIdOf(waiting), priority: 1 + waiting.priority * TURNS + Math.min(waiting.turn, TURNS - 1) },
      }));
      if (afresh) await Promise.all(jobs.map(({ opts }) => this.#bull.remove(opts.jobId)));
      await this.#bull.addBulk(jobs);
    }
  }

  async #trying(work: () => Promise<void>): Promise<void> {
    try {
      await work();
    } catch (error) {
      this.isStale = true;
      complainOfRedis(error);
    }
  }
}

/**
 * Keeps in Redis the id of all that waits. A judging goes to each pool that has its language, and the first
 * worker to claim it gets it. So one order holds across languages, and no worker is handed what it can't judge.
 */
export class Feeder {
  readonly #redis: Redis;
  readonly #pools = new Map<string, Pool>();

  constructor(
    url: string,
    /** Tells this server's queues from those of others on the same Redis. */
    private readonly site: string,
    private readonly queue: Queue,
  ) {
    this.#redis = connect(url, { enableOfflineQueue: false, maxRetriesPerRequest: 0 }).on('ready', () => {
      for (const pool of this.#pools.values()) pool.isStale = true;
    });
    queue.on('added', (judgings) => {
      if (this.isConnected) for (const pool of this.#pools.values()) void pool.add(judgings);
    });
  }

  get isConnected(): boolean {
    return this.#redis.status === 'ready';
  }

  /** The name of the queue for these languages, which is fed from now on. */
  poolFor(skills: readonly string[]): string {
    const name = digest(this.site, skills.toSorted());
    if (this.#pools.has(name)) return name;
    const pool = new Pool(name, this.#redis, skills, this.queue);
    this.#pools.set(name, pool);
    if (this.isConnected) void pool.check();
    return name;
  }

  /** Fills again the pools that are in use, if they need it, and forgets the others. */
  check(inUse: ReadonlySet<string>): void {
    for (const [name, pool] of this.#pools) {
      if (!inUse.has(name)) {
        this.#pools.delete(name);
        pool.close().catch(complainOfRedis);
      } else if (this.isConnected) void pool.check();
    }
  }

  close(): void {
    this.check(new Set());
    this.#redis.disconnect();
  }
}
