/**
 * Shares a fixed number of slots among all the jobs of a workspace: compilers, submissions and a problem's programs.
 *
 * Each client has a queue. A free slot goes to the oldest queue that has a job waiting, so earlier work finishes first
 * and later work fills the cores that it leaves idle. A job runs on a supervisor of its queue's policy. Supervisors
 * are started on demand and reused.
 */
import { CancelledError } from '../base/errors.js';
import type { Gate } from './gate.js';
import { isBatchable, type JobOptions, type JobQueue, type QueuedJob, QueueState } from './job-queue.js';
import type { Layers } from './protocol.js';
import type { Job, Run } from './run.js';
import type { Policy, Request, Supervisor } from './supervisor.js';

const MAX_BATCH_LENGTH = 16;
/** Before this many quick runs, a spare supervisor would not repay the time that it takes to start. */
const QUICK_RUNS_FOR_SPARES = 256;
const URGENT_PRIORITY = -(2 ** 50);

export interface SchedulerOptions {
  readonly slots: number;
  /** Extra slots for a flood of quick runs, each of which leaves its core idle as it starts and as it ends. */
  readonly spareSlots?: number;
  readonly gate?: Gate | undefined;
  readonly startSupervisor: (policy: Policy) => Supervisor;
}

export interface QueueOptions {
  /** The queue goes before all that are not urgent, however old they are. */
  readonly isUrgent?: boolean | undefined;
  /** Cancels all the queue's jobs, and stops the supervisors that only it can use. */
  readonly signal?: AbortSignal | undefined;
}

interface PooledSupervisor {
  readonly supervisor: Supervisor;
  /** The queue and the options of the last job that it was sent. */
  queue: QueueState;
  options: JobOptions;
}

export class Scheduler {
  #pool: PooledSupervisor[] = [];
  /** The queues that have jobs waiting, by priority. */
  #queues: QueueState[] = [];
  #companions: QueuedJob[] = [];
  #loneJobs: QueuedJob[] = [];
  readonly #watchedSignals = new WeakSet<AbortSignal>();
  #queueCount = 0;
  #quickRuns = 0;
  #isDispatchPlanned = false;
  #isClosed = false;

  constructor(private readonly options: SchedulerOptions) {
    options.gate?.onChange(() => this.#dispatch());
  }

  createQueue(policy: Policy, { isUrgent, signal }: QueueOptions = {}): JobQueue {
    const queue = new QueueState(policy, this.#queueCount++ + (isUrgent ? URGENT_PRIORITY : 0), signal);
    this.#watch(signal);
    return { run: (job, options = {}) => this.#enqueue(queue, job, options) };
  }

  /** The layers of the sandbox that a supervisor of this policy has in place. */
  async probeLayers(policy: Policy): Promise<Layers> {
    const layers = await this.#findOrStart(new QueueState(policy, 0, undefined)).supervisor.layers;
    if (layers instanceof Error) throw layers;
    return layers;
  }

  /** Kills every job, and refuses later ones. The supervisors remove the scratch folder as they exit. */
  async close(): Promise<void> {
    this.#isClosed = true;
    this.#dropWaiting(() => true, 'judging was ended');
    await Promise.all(this.#pool.map(({ supervisor }) => supervisor.close()));
  }

  #enqueue(queue: QueueState, job: Job, options: JobOptions): Promise<Run> {
    if (this.#isClosed) return Promise.reject(new CancelledError('judging was ended'));
    if (options.signal?.aborted || queue.signal?.aborted) return Promise.reject(new CancelledError());
    this.#watch(options.signal);
    this.#planDispatch();
    return new Promise((resolve, reject) => {
      const queued = { job, options, queue, resolve, reject };
      if (options.isCompanion) this.#companions.push(queued);
      else if (options.isAlone) this.#loneJobs.push(queued);
      else if (queue.waiting.push(queued) === 1)
        this.#queues = [...this.#queues, queue].sort((a, b) => a.priority - b.priority);
    });
  }

  /** One listener serves all the jobs with this signal, since adding and removing one would slow a tiny run. */
  #watch(signal: AbortSignal | undefined): void {
    if (!signal || this.#watchedSignals.has(signal)) return;
    this.#watchedSignals.add(signal);
    signal.addEventListener('abort', () => this.#cancel(signal), { once: true });
  }

  #cancel(signal: AbortSignal): void {
    if (this.#isClosed) return;
    const isCancelled = ({ queue, options }: Pick<QueuedJob, 'queue' | 'options'>): boolean =>
      options.signal === signal || queue.signal === signal;
    this.#dropWaiting(isCancelled);
    for (const { supervisor, queue } of this.#pool.filter(isCancelled)) {
      const isOrphaned = queue.policy === 'forking' && queue.signal === signal;
      if (supervisor.pending > 0 || isOrphaned) void supervisor.dismiss();
    }
    this.#planDispatch();
  }

  #dropWaiting(isDropped: (queued: QueuedJob) => boolean, reason?: string): void {
    const error = new CancelledError(reason);
    const keepOthers = (jobs: readonly QueuedJob[]): QueuedJob[] => {
      for (const { reject } of jobs.filter(isDropped)) reject(error);
      return jobs.filter((queued) => !isDropped(queued));
    };
    this.#companions = keepOthers(this.#companions);
    this.#loneJobs = keepOthers(this.#loneJobs);
    for (const queue of this.#queues) queue.waiting = keepOthers(queue.waiting);
    this.#queues = this.#queues.filter(({ waiting }) => waiting.length > 0);
  }

  /** Waits for the rest of this turn of the event loop, so that jobs go out in batches. */
  #planDispatch(): void {
    if (this.#isDispatchPlanned) return;
    this.#isDispatchPlanned = true;
    setImmediate(() => {
      this.#isDispatchPlanned = false;
      this.#dispatch();
    });
  }

  #dispatch(): void {
    if (this.#isClosed) return;
    const { gate } = this.options;
    this.#pool = this.#pool.filter(({ supervisor }) => !supervisor.hasExited);
    if (this.#companions.length > 0 && gate?.admits(true) !== false)
      for (const companion of this.#companions.splice(0)) this.#send(this.#findOrStart(companion.queue), [companion]);
    if (this.#pool.some(({ supervisor, options }) => options.isAlone && supervisor.pending > 0)) return;
    if (this.#loneJobs.length > 0) this.#dispatchLoneJob();
    else if (gate?.admits(false) !== false) this.#dispatchQueues();
  }

  #dispatchLoneJob(): void {
    if (this.options.gate?.admitsAlone() === false) return;
    if (this.#pool.some(({ supervisor }) => supervisor.pending > 0)) return;
    const lone = this.#loneJobs.shift() as QueuedJob;
    this.#send(this.#findOrStart(lone.queue), [lone]);
  }

  #dispatchQueues(): void {
    for (const queue of this.#queues) {
      for (let pooled; queue.waiting.length > 0 && (pooled = this.#chooseSupervisor(queue));) {
        const fairShare = Math.floor(queue.waiting.length / (2 * this.options.slots));
        this.#send(pooled, queue.takeBatch(Math.min(MAX_BATCH_LENGTH, fairShare)));
      }
    }
    this.#queues = this.#queues.filter(({ waiting }) => waiting.length > 0);
  }

  /** The supervisor for the queue's next job, or undefined if that must wait. */
  #chooseSupervisor(queue: QueueState): PooledSupervisor | undefined {
    const { slots, spareSlots = 0 } = this.options;
    const isFlooded = queue.isQuick && queue.waiting.length > 2 * slots;
    const spares = isFlooded && this.#quickRuns >= QUICK_RUNS_FOR_SPARES ? spareSlots : 0;
    if (this.#countTakenSlots(queue) < slots + spares) return this.#findOrStart(queue);
    const next = queue.waiting[0] as QueuedJob;
    if (!isFlooded || !isBatchable(next)) return undefined;
    // Quick runs line up behind each other, so that no supervisor waits for Node between them.
    return this.#pool.find(
      ({ supervisor, queue: owner, options }) =>
        owner === queue &&
        options.signal === next.options.signal &&
        !options.isCompanion &&
        supervisor.pending > 0 &&
        supervisor.pending <= MAX_BATCH_LENGTH,
    );
  }

  /** Quick runs and their quick checks do not count against each other: one side works while the other waits for Node. */
  #countTakenSlots(asking: QueueState): number {
    let taken = 0;
    for (const { supervisor, queue, options } of this.#pool) {
      const overlaps = asking.isQuick && queue.isQuick && queue.policy !== asking.policy;
      if (supervisor.pending > 0 && !options.isCompanion && !overlaps) taken++;
    }
    return taken;
  }

  /** An idle supervisor. The queue's last one is best, since it has its files mounted. A fork server serves no other. */
  #findOrStart(queue: QueueState): PooledSupervisor {
    const idle = this.#pool.filter(
      ({ supervisor, queue: owner }) => supervisor.isIdle && owner.policy === queue.policy,
    );
    const found = idle.find((pooled) => pooled.queue === queue) ?? (queue.policy === 'forking' ? undefined : idle[0]);
    if (found) return found;
    const started = { supervisor: this.options.startSupervisor(queue.policy), queue, options: {} };
    this.#pool.push(started);
    return started;
  }

  #send(pooled: PooledSupervisor, batch: readonly QueuedJob[]): void {
    const requests = batch.flatMap((queued) => this.#start(queued) ?? []);
    const { queue, options } = batch[0] as QueuedJob;
    pooled.queue = queue;
    pooled.options = options;
    pooled.supervisor.send(requests);
  }

  /** Undefined if the job has failed already. */
  #start({ job, options, queue, resolve, reject }: QueuedJob): Request | undefined {
    const { gate } = this.options;
    try {
      options.onStart?.();
    } catch (error) {
      reject(error);
      this.#planDispatch();
      return undefined;
    }
    gate?.enter();
    const settle = (outcome: Run | Error): void => {
      gate?.leave();
      queue.recordOutcome(outcome);
      if (queue.isQuick) this.#quickRuns++;
      this.#planDispatch();
      if (outcome instanceof Error) reject(outcome);
      else resolve(outcome);
    };
    return { job, settle };
  }
}
