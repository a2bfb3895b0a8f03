import type { Job, Run } from './run.js';
import type { Policy } from './supervisor.js';

const QUICK_RUN_MS = 5;
const SMALL_INPUT_BYTES = 4096;

export interface JobOptions {
  /** Drops the job if it is waiting, and kills it if it is running. Its promise rejects once its process has ended. */
  readonly signal?: AbortSignal | undefined;
  /** The job goes before all others, and nothing runs beside it. */
  readonly isAlone?: boolean | undefined;
  /** The job talks to one that is running, as an interactor does. It starts at once, and shares that job's slot. */
  readonly isCompanion?: boolean | undefined;
  /** Called as the job is handed to a supervisor. */
  readonly onStart?: (() => void) | undefined;
}

/** Where one client, such as a submission or a compiler, sends its jobs. They start in the order that they were sent. */
export interface JobQueue {
  run(job: Job, options?: JobOptions): Promise<Run>;
}

export interface QueuedJob {
  readonly job: Job;
  readonly options: JobOptions;
  readonly queue: QueueState;
  readonly resolve: (run: Run) => void;
  readonly reject: (error: unknown) => void;
}

/** Whether the job may wait behind another on the same supervisor. A dialogue may not, since its peer is waiting. */
export function isBatchable({ job: { input } }: QueuedJob): boolean {
  return 'length' in input && input.length <= SMALL_INPUT_BYTES;
}

/** What the scheduler knows about a `JobQueue`. */
export class QueueState {
  waiting: QueuedJob[] = [];
  /** Its last run took only a few milliseconds, so its next ones probably will. */
  isQuick = false;

  constructor(
    readonly policy: Policy,
    /** The lowest goes first. */
    readonly priority: number,
    /** Cancels all its jobs. */
    readonly signal: AbortSignal | undefined,
  ) {}

  recordOutcome(outcome: Run | Error): void {
    this.isQuick = !(outcome instanceof Error) && outcome.wallMs < QUICK_RUN_MS;
  }

  /** Takes the first job, and up to `maxLength` in all. A batch is cancelled as a whole, so it has one signal. */
  takeBatch(maxLength: number): QueuedJob[] {
    const first = this.waiting[0] as QueuedJob;
    if (!isBatchable(first)) this.isQuick = false;
    let length = 1;
    while (this.isQuick && length < maxLength) {
      const next = this.waiting[length];
      if (!next || !isBatchable(next) || next.options.signal !== first.options.signal) break;
      length++;
    }
    return this.waiting.splice(0, length);
  }
}
