import { JudgeError } from '../base/errors.js';
import type { Gate } from './gate.js';
import type { Layers } from './protocol.js';
import type { Job, Run } from './run.js';
import type { Request, Supervisor } from './supervisor.js';

const QUICK_RUN_MS = 5;
const SMALL_INPUT_BYTES = 4096;
const LARGEST_BATCH = 16;
/** Before so many, a spare supervisor would not repay its start. */
const QUICK_RUNS_FOR_SPARES = 256;

interface Waiting {
  /** Called when a supervisor is free, so that a long queue holds no inputs. */
  readonly prepare: () => Job;
  readonly alone: boolean;
  readonly resolve: (run: Run) => void;
  readonly reject: (error: unknown) => void;
}

/** How a pool shares its machine with other jobs. */
interface Sharing {
  readonly gate: Gate;
  readonly runsTools: boolean;
}

export type Runs = Pick<Pool, 'size' | 'run' | 'runAlone' | 'cancel'>;

/** Shares runs out among supervisors, which it starts as they are needed. Runs start in order. */
export class Pool {
  #supervisors: Supervisor[] = [];
  readonly #queue: Waiting[] = [];
  #runsAreQuick = false;
  #quickRuns = 0;
  #reserved = false;
  #scheduled = false;
  #closed = false;

  constructor(
    private readonly start: () => Supervisor,
    readonly size: number,
    /** More supervisors for a flood of quick runs, each of which leaves its core idle as it starts and as it ends. */
    private readonly spares = 0,
    private readonly sharing?: Sharing,
  ) {
    sharing?.gate.onChange(() => this.#dispatch());
  }

  run(prepare: () => Job): Promise<Run> {
    return new Promise((resolve, reject) => {
      this.#queue.push({ prepare, alone: false, resolve, reject });
      this.#schedule();
    });
  }

  /** Runs next, once all else has ended, and with nothing beside it. */
  runAlone(prepare: () => Job): Promise<Run> {
    return new Promise((resolve, reject) => {
      this.#queue.unshift({ prepare, alone: true, resolve, reject });
      this.#schedule();
    });
  }

  async layers(): Promise<Layers> {
    const layers = await (this.#supervisors[0] ?? this.#add()).layers;
    if (layers instanceof Error) throw layers;
    return layers;
  }

  /** Kills the runs in progress and drops those that wait. Later runs are taken as usual. */
  async cancel(): Promise<void> {
    for (const { reject } of this.#queue.splice(0)) reject(new JudgeError('the run was cancelled'));
    const busy = this.#supervisors.filter(({ pending }) => pending > 0);
    this.#supervisors = this.#supervisors.filter(({ pending }) => pending === 0);
    await Promise.all(busy.map((supervisor) => supervisor.dismiss()));
  }

  async close(): Promise<void> {
    this.#closed = true;
    this.#schedule();
    await Promise.all(this.#supervisors.map((supervisor) => supervisor.close()));
  }

  #add(): Supervisor {
    const supervisor = this.start();
    this.#supervisors.push(supervisor);
    return supervisor;
  }

  /** Waits for the other work of this turn, so that runs go out together. */
  #schedule(): void {
    if (this.#scheduled) return;
    this.#scheduled = true;
    setImmediate(() => {
      this.#scheduled = false;
      this.#dispatch();
    });
  }

  #dispatch(): void {
    if (this.#closed) {
      for (const { reject } of this.#queue.splice(0)) reject(new JudgeError('judging was ended'));
    }
    while (this.#queue.length > 0 && !this.#reserved && this.#isAdmitted()) {
      const supervisor = this.#freeSupervisor();
      if (!supervisor) return;
      const batch = this.#takeBatch();
      try {
        supervisor.send(batch);
      } catch (error) {
        for (const { settle } of batch) settle(error as Error);
      }
    }
  }

  #isAdmitted(): boolean {
    if (!this.sharing) return true;
    const { gate, runsTools } = this.sharing;
    return this.#queue[0]?.alone ? gate.admitsAlone() : gate.admits(runsTools);
  }

  #freeSupervisor(): Supervisor | undefined {
    const idle = this.#supervisors.filter(({ pending }) => pending === 0);
    const busy = this.#supervisors.length - idle.length;
    if (this.#queue[0]?.alone && busy > 0) return undefined;
    const isFlooded = this.#runsAreQuick && this.#queue.length > 2 * this.size;
    const spares = isFlooded && this.#quickRuns >= QUICK_RUNS_FOR_SPARES ? this.spares : 0;
    if (busy < this.size + spares) return idle[0] ?? this.#add();
    // Quick runs queue up behind each other, so that no supervisor waits for Node between them.
    return isFlooded ? this.#supervisors.find(({ pending }) => pending > 0 && pending <= LARGEST_BATCH) : undefined;
  }

  #takeBatch(): Request[] {
    const share = Math.floor(this.#queue.length / (2 * this.size));
    const wanted = this.#runsAreQuick ? Math.min(LARGEST_BATCH, share) : 1;
    const batch: Request[] = [];
    for (let waiting; (waiting = this.#queue.shift());) {
      const request = this.#requestFor(waiting);
      if (!request) break;
      batch.push(request);
      this.#reserved = waiting.alone;
      // A run on pipes waits for another party, so nothing may queue behind it.
      if (!('length' in request.job.input) || request.job.input.length > SMALL_INPUT_BYTES) this.#runsAreQuick = false;
      if (batch.length >= wanted || !this.#runsAreQuick || waiting.alone || this.#queue[0]?.alone) break;
    }
    return batch;
  }

  #requestFor({ prepare, alone, resolve, reject }: Waiting): Request | undefined {
    const settle = (outcome: Run | Error): void => {
      if (alone) this.#reserved = false;
      this.sharing?.gate.leave();
      this.#schedule();
      this.#runsAreQuick = !(outcome instanceof Error) && outcome.wallMs < QUICK_RUN_MS;
      if (this.#runsAreQuick) this.#quickRuns++;
      if (outcome instanceof Error) reject(outcome);
      else resolve(outcome);
    };
    try {
      const job = prepare();
      this.sharing?.gate.enter();
      return { job, settle };
    } catch (error) {
      reject(error);
      return undefined;
    }
  }
}
