import { Queue as BullQueue } from 'bullmq';
import type { Redis } from 'ioredis';
import { digest } from '../../cache/cache.js';
import type { JudgeQueue, QueuedJudging } from '../queue/queue.js';
import { logRedisError, connectToRedis, type JobData, KEY_PREFIX } from './redis.js';

const BATCH_SIZE = 500;
/** BullMQ's priorities range from 1 to 2^21 - 1. Each of our four priorities gets a quarter of that range. */
const TURNS_PER_PRIORITY = 2 ** 19 - 1;

/**
 * BullMQ ignores a job whose id it already has. Adding a job twice is therefore harmless, but a retry needs a new id.
 */
function formatJobId({ judging, attempt }: QueuedJudging): string {
  return `${judging}-${attempt}`;
}

/** The BullMQ queue shared by all workers that have the same set of languages. */
class LanguageQueue {
  readonly #bull: BullQueue<JobData>;
  /** True if Redis may be missing some of the queued judgings. */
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
      // Without these, a queue created while Redis is down would never recover.
      skipWaitingForReady: true,
      skipVersionCheck: true,
      defaultJobOptions: { removeOnComplete: true, removeOnFail: true },
    }).on('error', logRedisError);
  }

  add(judgings: readonly number[]): Promise<void> {
    return this.#catchRedisErrors(() => this.#send(this.queue.listWaitingAmong(this.languageIds, judgings)));
  }

  /** Refills the queue if Redis has lost jobs. Only the head is checked, since every lost job eventually reaches it. */
  async sync(): Promise<void> {
    if (this.#isSyncing) return;
    this.#isSyncing = true;
    await this.#catchRedisErrors(async () => {
      const isHeadMissing = await this.#isHeadMissing();
      if (!this.isStale && !isHeadMissing) return;
      this.isStale = false;
      await this.#send(this.queue.listWaiting(this.languageIds, -1), isHeadMissing);
    });
    this.#isSyncing = false;
  }

  close(): Promise<void> {
    return this.#bull.close();
  }

  async #isHeadMissing(): Promise<boolean> {
    const [head] = this.queue.listWaiting(this.languageIds, 1);
    if (!head) return false;
    // A job's record and its place in the queue are separate keys, and Redis may evict either.
    const job = await this.#bull.getJob(formatJobId(head));
    if (job && (await job.getState()) !== 'unknown') return false;
    // A worker may have finished it during the lookup.
    return this.queue.listWaitingAmong(this.languageIds, [head.judging])[0]?.attempt === head.attempt;
  }

  /** With `replace`, existing job records are removed first, because BullMQ would treat them as still queued. */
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
 * Mirrors the ids of queued judgings into Redis. A judging is added to every language queue that includes its language,
 * and the first worker to claim it gets it. This keeps one order across languages, and no worker receives a language
 * that it lacks.
 */
export class RedisDispatcher {
  readonly #redis: Redis;
  readonly #languageQueues = new Map<string, LanguageQueue>();

  constructor(
    url: string,
    /** Distinguishes this server's queues from those of other servers on the same Redis. */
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

  /** Creates the queue for these languages if necessary, and returns its name. */
  ensureQueue(languageIds: readonly string[]): string {
    const name = digest(this.serverId, languageIds.toSorted());
    if (this.#languageQueues.has(name)) return name;
    const languageQueue = new LanguageQueue(name, this.#redis, languageIds, this.queue);
    this.#languageQueues.set(name, languageQueue);
    if (this.isConnected) void languageQueue.sync();
    return name;
  }

  /** Refills the queues in use where necessary, and closes the others. */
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
