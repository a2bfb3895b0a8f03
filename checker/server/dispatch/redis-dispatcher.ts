import { Queue as BullQueue } from 'bullmq';
import type { Redis } from 'ioredis';
import { digest } from '../../cache/cache.js';
import type { JudgeQueue, QueuedJudging } from '../queue/queue.js';
import { logRedisError, connectToRedis, type JobData, KEY_PREFIX } from './redis.js';

const BATCH_SIZE = 500;
/** BullMQ's priorities run from 1 to 2^21 - 1, which leaves each of our four this many turns. */
const TURNS_PER_PRIORITY = 2 ** 19 - 1;

/** BullMQ ignores a job whose id it has, so filling twice is harmless, and each new attempt needs a new id. */
function formatJobId({ judging, attempt }: QueuedJudging): string {
  return `${judging}-${attempt}`;
}

/** The BullMQ queue of all workers that have the same languages. */
class LanguageQueue {
  readonly #bull: BullQueue<JobData>;
  /** Redis may lack some of what waits. */
  isStale = true;
  #isSyncing = false;

  constructor(
    name: string,
    redis: Redis,
    private readonly languageIds: readonly string[],
    private readonly queue: JudgeQueue,
  ) {
    this.#bull = new BullQueue<JobData>(name, {
      connection: redis,
      prefix: KEY_PREFIX,
      streams: { events: { maxLen: 100 } },
      // Else a queue that was made while Redis was down would be broken for good.
      skipWaitingForReady: true,
      skipVersionCheck: true,
      defaultJobOptions: { removeOnComplete: true, removeOnFail: true },
    }).on('error', logRedisError);
  }

  add(judgings: readonly number[]): Promise<void> {
    return this.#catchRedisErrors(() => this.#send(this.queue.listWaitingAmong(this.languageIds, judgings)));
  }

  /** Whatever Redis has lost comes to the head of the queue in the end, so only the head is looked for. */
  async sync(): Promise<void> {
    if (this.#isSyncing) return;
    this.#isSyncing = true;
    await this.#catchRedisErrors(async () => {
      const isHeadMissing = await this.#isHeadMissing();
      if (!this.isStale && !isHeadMissing) return;
      this.isStale = false;
      await this.#send(this.queue.waiting(this.languageIds, -1), isHeadMissing);
    });
    this.#isSyncing = false;
  }

  close(): Promise<void> {
    return this.#bull.close();
  }

  async #isHeadMissing(): Promise<boolean> {
    const [head] = this.queue.waiting(this.languageIds, 1);
    if (!head) return false;
    // A job's record and its place in the queue are separate keys, and Redis may evict either.
    const job = await this.#bull.getJob(formatJobId(head));
    if (job && (await job.getState()) !== 'unknown') return false;
    // It may have been done meanwhile.
    return this.queue.listWaitingAmong(this.languageIds, [head.judging])[0]?.attempt === head.attempt;
  }

  /** With `afresh`, old records go first, since BullMQ would take each for a job that is still queued. */
  async #send(all: readonly QueuedJudging[], replace = false): Promise<void> {
    for (let from = 0; from < all.length; from += BATCH_SIZE) {
      const jobs = all.slice(from, from + BATCH_SIZE).map((waiting) => ({
        name: 'judge',
        data: { judging: waiting.judging },
        opts: {
          jobId: formatJobId(waiting),
          priority: 1 + waiting.priority * TURNS_PER_PRIORITY + Math.min(waiting.turn, TURNS_PER_PRIORITY - 1),
        },
      }));
      if (replace) await Promise.all(jobs.map(({ opts }) => this.#bull.remove(opts.jobId)));
      await this.#bull.addBulk(jobs);
    }
  }

  async #catchRedisErrors(work: () => Promise<void>): Promise<void> {
    try {
      await work();
    } catch (error) {
      this.isStale = true;
      logRedisError(error);
    }
  }
}

/**
 * Keeps in Redis the id of all that waits. A judging goes to each pool that has its language, and the first
 * worker to claim it gets it. So one order holds across languages, and no worker is handed what it can't judge.
 */
export class RedisDispatcher {
  readonly #redis: Redis;
  readonly #languageQueues = new Map<string, LanguageQueue>();

  constructor(
    url: string,
    /** Tells this server's queues from those of others on the same Redis. */
    private readonly serverId: string,
    private readonly queue: JudgeQueue,
  ) {
    this.#redis = connectToRedis(url, { enableOfflineQueue: false, maxRetriesPerRequest: 0 }).on('ready', () => {
      for (const languageQueue of this.#languageQueues.values()) languageQueue.isStale = true;
    });
    queue.on('added', (judgings) => {
      if (this.isConnected) for (const languageQueue of this.#languageQueues.values()) void languageQueue.add(judgings);
    });
  }

  get isConnected(): boolean {
    return this.#redis.status === 'ready';
  }

  /** The name of the queue for these languages, which is fed from now on. */
  ensureQueue(languageIds: readonly string[]): string {
    const name = digest(this.serverId, languageIds.toSorted());
    if (this.#languageQueues.has(name)) return name;
    const languageQueue = new LanguageQueue(name, this.#redis, languageIds, this.queue);
    this.#languageQueues.set(name, languageQueue);
    if (this.isConnected) void languageQueue.sync();
    return name;
  }

  /** Fills again the pools that are in use, if they need it, and forgets the others. */
  sync(inUse: ReadonlySet<string>): void {
    for (const [name, languageQueue] of this.#languageQueues) {
      if (!inUse.has(name)) {
        this.#languageQueues.delete(name);
        languageQueue.close().catch(logRedisError);
      } else if (this.isConnected) void languageQueue.sync();
    }
  }

  close(): void {
    this.sync(new Set());
    this.#redis.disconnect();
  }
}
