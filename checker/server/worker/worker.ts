import { setMaxListeners } from 'node:events';
import { hostname } from 'node:os';
import { resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Worker as BullWorker } from 'bullmq';
import manifest from '../../../package.json' with { type: 'json' };
import { countCores } from '../../base/cores.js';
import { errorMessage } from '../../base/errors.js';
import { dropAllLeases } from '../../cache/leases.js';
import type { Claim, Heartbeat, Report } from '../api/index.js';
import { requireRoom } from '../judging/cache-room.js';
import { Judges } from '../judging/judges.js';
import { installedLanguages } from '../judging/languages.js';
import type { Progress } from '../judging/order.js';
import { complainer } from '../log.js';
import { complainOfRedis, connect, type JobData, PREFIX } from '../remote/redis.js';
import { SECOND } from '../time.js';
import { Link, Refused } from './link.js';
import { Shelf } from './shelf.js';

const BEAT_MS = 2 * SECOND;
/** Shrinking must make way as soon as a verdict waits, so a worker that shrinks asks more often. */
const QUICK_BEAT_MS = 100;
const BEAT_LIMIT_MS = 5 * SECOND;
/** A worker that is cut off from the server, or out of disk, drops its job, and the server puts it back for others. */
const CLAIM_PATIENCE_MS = 10 * SECOND;
/** These matter only for a job whose worker died before it claimed the judging: BullMQ then hands it out again. */
const STALLING = { lockDuration: 10 * SECOND, stalledInterval: 5 * SECOND };

export interface WorkerOptions {
  readonly redis: string;
  readonly server: string;
  readonly token: string;
  readonly jobs?: number;
  readonly config?: string;
}

type Facts = Omit<Heartbeat, 'holding' | 'holdUp'>;

function findHoldUp(): string | undefined {
  try {
    requireRoom();
    return undefined;
  } catch (error) {
    return errorMessage(error);
  }
}

/** Takes ids from Redis, and all else from the server. */
class Worker {
  readonly #link: Link;
  readonly #shelf: Shelf;
  readonly #judges: Judges;
  readonly #held = new Map<Claim, AbortController>();
  readonly #underWay = new Set<Promise<void>>();
  readonly #ending = new AbortController();
  readonly #complain = complainer('judging is held up');

  constructor(
    private readonly options: WorkerOptions,
    private readonly facts: Facts,
  ) {
    setMaxListeners(0, this.#ending.signal);
    this.#link = new Link(options.server, options.token);
    this.#shelf = new Shelf(this.#link, this.#ending.signal);
    this.#judges = new Judges({ config: options.config && resolve(options.config) }, facts.jobs);
  }

  /** Works until `stop` is called, or the server refuses. */
  async run(onJoined: () => void): Promise<void> {
    try {
      let queue = await this.#beat();
      onJoined();
      // A server that has moved has other queues.
      for (;;) queue = await this.#serve(queue);
    } catch (error) {
      if (!this.#ending.signal.aborted) throw error;
    } finally {
      this.stop();
      await Promise.allSettled(this.#underWay);
      const leaving = this.#link.call(
        'DELETE /api/v1/workers/:worker',
        undefined,
        new AbortController().signal,
        SECOND,
      );
      await Promise.allSettled([leaving, this.#judges.close()]);
      this.#shelf.close();
    }
  }

  stop(): void {
    this.#ending.abort();
    for (const stop of this.#held.values()) stop.abort();
  }

  /** Returns the name of the next queue to serve. */
  async #serve(queue: string): Promise<string> {
    const connection = connect(this.options.redis, { maxRetriesPerRequest: null });
    const bull = new BullWorker<JobData>(
      queue,
      ({ data }) => {
        const work = this.#take(data.judging).finally(() => this.#underWay.delete(work));
        this.#underWay.add(work);
        return work;
      },
      { connection, prefix: PREFIX, concurrency: this.facts.jobs, runRetryDelay: SECOND, ...STALLING },
    ).on('error', (error) => this.#ending.signal.aborted || complainOfRedis(error));
    try {
      for (let waited = 0; ;) {
        await sleep(QUICK_BEAT_MS, undefined, { signal: this.#ending.signal });
        const isShrinking = [...this.#held.keys()].some(({ order }) => order.kind === 'shrink');
        if ((waited += QUICK_BEAT_MS) < BEAT_MS && !isShrinking) continue;
        waited = 0;
        const named = await this.#beat();
        if (named !== queue) return named;
      }
    } finally {
      bull.close(true).catch(() => undefined);
      connection.disconnect();
    }
  }

  /** Returns the name of the queue. */
  #beat(): Promise<string> {
    const { signal } = this.#ending;
    return this.#link.patiently(signal, async () => {
      const held = [...this.#held];
      const body = { ...this.facts, holding: held.map(([{ ticket }]) => ticket), holdUp: findHoldUp() };
      const { queue, unwanted } = await this.#link.call('PUT /api/v1/workers/:worker', body, signal, BEAT_LIMIT_MS);
      for (const [{ ticket }, stop] of held)
        if (unwanted.some(({ judging, attempt }) => judging === ticket.judging && attempt === ticket.attempt))
          stop.abort();
      return queue;
    });
  }

  async #take(judging: number): Promise<void> {
    const { signal } = this.#ending;
    const ask = (): Promise<{ claim: Claim | null }> => {
      requireRoom();
      return this.#link.call('POST /api/v1/workers/:worker/claims', { judging }, signal);
    };
    const { claim } = await this.#link.patiently(signal, ask, CLAIM_PATIENCE_MS);
    if (!claim || signal.aborted) return;
    const stop = new AbortController();
    this.#held.set(claim, stop);
    try {
      await this.#carryOut(claim, stop.signal);
    } finally {
      this.#held.delete(claim);
      // So that the cache may evict the problems that this worker has fetched.
      if (this.#held.size === 0) dropAllLeases();
    }
  }

  async #carryOut({ ticket, order, bundle }: Claim, signal: AbortSignal): Promise<void> {
    const send = (report: Report): Promise<unknown> =>
      this.#link.call('POST /api/v1/workers/:worker/reports', { ticket, report }, this.#ending.signal);
    const deliver = (report: Report): Promise<unknown> => this.#link.patiently(this.#ending.signal, () => send(report));
    // In order, and none after one that was lost, since each is only the tests since the last.
    let told: Promise<unknown> = Promise.resolve();
    const onProgress = (progress: Progress): void => {
      told = told.then(() => send({ type: 'progress', progress }));
      told.catch(() => undefined);
    };
    const report = await this.#judges.attempt({
      order,
      signal,
      onProgress,
      placeOf: () => this.#shelf.placeOf(bundle, order.problem),
    });
    if (report.type === 'fail') this.#complain(report.reason);
    await deliver(report).catch((error: unknown) => {
      if (!(error instanceof Refused)) throw error;
      return deliver({ type: 'fail', reason: errorMessage(error) });
    });
  }
}

/** Judges for a server until `signal` says to stop. What is unfinished then is handed back. */
export async function runWorker(
  options: WorkerOptions,
  signal: AbortSignal,
  onJoined: (facts: Facts) => void,
): Promise<void> {
  const { jobs = countCores(), config } = options;
  const facts = {
    name: hostname(),
    version: manifest.version,
    jobs,
    languages: await installedLanguages(config, jobs),
  };
  const worker = new Worker(options, facts);
  if (signal.aborted) worker.stop();
  signal.addEventListener('abort', () => worker.stop());
  await worker.run(() => onJoined(facts));
}
