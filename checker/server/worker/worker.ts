import { setMaxListeners } from 'node:events';
import { hostname } from 'node:os';
import { resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Worker as BullWorker } from 'bullmq';
import manifest from '../../../package.json' with { type: 'json' };
import { countCores } from '../../base/cores.js';
import { errorMessage } from '../../base/errors.js';
import { dropAllLeases } from '../../cache/leases.js';
import type { Claim, Heartbeat, JudgeReport } from '../api/index.js';
import { createErrorLogger } from '../base/log.js';
import { SECOND } from '../base/time.js';
import { logRedisError, connectToRedis, type JobData, KEY_PREFIX } from '../dispatch/redis.js';
import { requireFreeSpace } from '../judging/disk-space.js';
import { inspectMachine } from '../judging/languages.js';
import { JudgeProcessPool } from '../judging/process-pool.js';
import type { Progress } from '../judging/request.js';
import { ProblemCache } from './problem-cache.js';
import { ServerClient, RequestRejectedError } from './server-client.js';

const HEARTBEAT_INTERVAL_MS = 2 * SECOND;
/** A shrink must yield as soon as a submission is waiting, so a worker sends heartbeats faster while it shrinks. */
const SHRINK_HEARTBEAT_INTERVAL_MS = 100;
const HEARTBEAT_TIMEOUT_MS = 5 * SECOND;
/**
 * A worker that cannot reach the server, or has no disk space, drops its job after this long. The server requeues it.
 */
const CLAIM_TIMEOUT_MS = 10 * SECOND;
/** These matter only if a worker dies between taking a job and claiming its judging. BullMQ then redelivers the job. */
const STALLED_JOB_OPTIONS = { lockDuration: 10 * SECOND, stalledInterval: 5 * SECOND };

export interface WorkerOptions {
  readonly redis: string;
  readonly server: string;
  readonly token: string;
  readonly jobs?: number;
  readonly config?: string;
}

type WorkerInfo = Omit<Heartbeat, 'holding' | 'holdUp'>;

function findHoldUp(): string | undefined {
  try {
    requireFreeSpace();
    return undefined;
  } catch (error) {
    return errorMessage(error);
  }
}

/** Takes judging ids from Redis, claims each from the server, judges it and reports the result. */
class Worker {
  readonly #client: ServerClient;
  readonly #problems: ProblemCache;
  readonly #processes: JudgeProcessPool;
  readonly #claims = new Map<Claim, AbortController>();
  readonly #pendingJobs = new Set<Promise<void>>();
  readonly #shutdown = new AbortController();
  readonly #logError = createErrorLogger('judging is held up');

  constructor(
    private readonly options: WorkerOptions,
    private readonly info: WorkerInfo,
  ) {
    setMaxListeners(0, this.#shutdown.signal);
    this.#client = new ServerClient(options.server, options.token);
    this.#problems = new ProblemCache(this.#client, this.#shutdown.signal);
    this.#processes = new JudgeProcessPool({ config: options.config && resolve(options.config) }, info.jobs);
  }

  /** Runs until `stop` is called, or until the server rejects the worker. */
  async run(onJoined: () => void): Promise<void> {
    try {
      let queue = await this.#sendHeartbeat();
      onJoined();
      // The queue's name changes if the server moves to another host or data folder.
      for (;;) queue = await this.#consumeQueue(queue);
    } catch (error) {
      if (!this.#shutdown.signal.aborted) throw error;
    } finally {
      this.stop();
      await Promise.allSettled(this.#pendingJobs);
      const leaving = this.#client.call(
        'DELETE /api/v1/workers/:worker',
        undefined,
        new AbortController().signal,
        SECOND,
      );
      await Promise.allSettled([leaving, this.#processes.close()]);
      this.#problems.close();
    }
  }

  stop(): void {
    this.#shutdown.abort();
    for (const stop of this.#claims.values()) stop.abort();
  }

  /** Processes jobs and sends heartbeats until the server names a different queue. Returns that name. */
  async #consumeQueue(queue: string): Promise<string> {
    const connection = connectToRedis(this.options.redis, { maxRetriesPerRequest: null });
    const bull = new BullWorker<JobData>(
      queue,
      ({ data }) => {
        const work = this.#processJob(data.judging).finally(() => this.#pendingJobs.delete(work));
        this.#pendingJobs.add(work);
        return work;
      },
      { connection, prefix: KEY_PREFIX, concurrency: this.info.jobs, runRetryDelay: SECOND, ...STALLED_JOB_OPTIONS },
    ).on('error', (error) => this.#shutdown.signal.aborted || logRedisError(error));
    try {
      for (let waited = 0; ;) {
        await sleep(SHRINK_HEARTBEAT_INTERVAL_MS, undefined, { signal: this.#shutdown.signal });
        const isShrinking = [...this.#claims.keys()].some(({ order }) => order.kind === 'shrink');
        if ((waited += SHRINK_HEARTBEAT_INTERVAL_MS) < HEARTBEAT_INTERVAL_MS && !isShrinking) continue;
        waited = 0;
        const nextQueue = await this.#sendHeartbeat();
        if (nextQueue !== queue) return nextQueue;
      }
    } finally {
      bull.close(true).catch(() => undefined);
      connection.disconnect();
    }
  }

  /** Aborts the judgings that the server no longer wants, and returns the name of the queue to consume. */
  #sendHeartbeat(): Promise<string> {
    const { signal } = this.#shutdown;
    return this.#client.retry(signal, async () => {
      const claims = [...this.#claims];
      const body = { ...this.info, holding: claims.map(([{ ticket }]) => ticket), holdUp: findHoldUp() };
      const { queue, unwanted } = await this.#client.call(
        'PUT /api/v1/workers/:worker',
        body,
        signal,
        HEARTBEAT_TIMEOUT_MS,
      );
      for (const [{ ticket }, stop] of claims)
        if (unwanted.some(({ judging, attempt }) => judging === ticket.judging && attempt === ticket.attempt))
          stop.abort();
      return queue;
    });
  }

  async #processJob(judging: number): Promise<void> {
    const { signal } = this.#shutdown;
    const requestClaim = (): Promise<{ claim: Claim | null }> => {
      requireFreeSpace();
      return this.#client.call('POST /api/v1/workers/:worker/claims', { judging }, signal);
    };
    const { claim } = await this.#client.retry(signal, requestClaim, CLAIM_TIMEOUT_MS);
    if (!claim || signal.aborted) return;
    const stop = new AbortController();
    this.#claims.set(claim, stop);
    try {
      await this.#judge(claim, stop.signal);
    } finally {
      this.#claims.delete(claim);
      // Allow the cache to evict the problems that this worker has downloaded.
      if (this.#claims.size === 0) dropAllLeases();
    }
  }

  async #judge({ ticket, order: request, bundle }: Claim, signal: AbortSignal): Promise<void> {
    const send = (report: JudgeReport): Promise<unknown> =>
      this.#client.call('POST /api/v1/workers/:worker/reports', { ticket, report }, this.#shutdown.signal);
    const deliver = (report: JudgeReport): Promise<unknown> =>
      this.#client.retry(this.#shutdown.signal, () => send(report));
    // Progress reports are incremental, so they are sent in order and stop after the first failure.
    let progressSent: Promise<unknown> = Promise.resolve();
    const onProgress = (progress: Progress): void => {
      progressSent = progressSent.then(() => send({ type: 'progress', progress }));
      progressSent.catch(() => undefined);
    };
    const report = await this.#processes.judge(request, {
      signal,
      onProgress,
      getLocation: () => this.#problems.getLocation(bundle, request.problem),
    });
    if (report.type === 'fail') this.#logError(report.reason);
    await deliver(report).catch((error: unknown) => {
      if (!(error instanceof RequestRejectedError)) throw error;
      return deliver({ type: 'fail', reason: errorMessage(error) });
    });
  }
}

/** Judges for a server until `signal` aborts. Unfinished judgings are then returned to the server. */
export async function runWorker(
  options: WorkerOptions,
  signal: AbortSignal,
  onJoined: (info: WorkerInfo) => void,
): Promise<void> {
  const { jobs = countCores(), config } = options;
  const info = {
    name: hostname(),
    version: manifest.version,
    jobs,
    languages: (await inspectMachine(config, jobs)).languages,
  };
  const worker = new Worker(options, info);
  if (signal.aborted) worker.stop();
  signal.addEventListener('abort', () => worker.stop());
  await worker.run(() => onJoined(info));
}
