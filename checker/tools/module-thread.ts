import { Worker } from 'node:worker_threads';
import { errorMessage, JudgeError } from '../base/errors.js';
import { installPath } from '../base/install.js';
import { displayPath } from '../base/paths.js';
import type { Limits } from '../problem/limits.js';
import { ThreadClock } from './thread-clock.js';
import type { Call, Greeting, Reply } from './thread/messages.js';
import type { Operations } from './thread/operations.js';

const TICK_MS = 200;

/** The code that a failed call is reported against. */
export interface Caller {
  readonly source: string;
  /** Such as "on test sample/1". */
  readonly context?: string;
  /** While this is true, the call may sleep without being charged, since it waits for a submission. */
  readonly mayWait?: () => boolean;
  /** Added to the call's time limit. */
  readonly extraSeconds?: number;
}

interface Pending {
  readonly caller: Caller;
  readonly resolve: (value: never) => void;
  readonly reject: (error: Error) => void;
}

function createCallError({ source, context }: Caller, fault: string, place = source): JudgeError {
  return new JudgeError(`${displayPath(place)}: ${fault}${context ? ` (${context})` : ''}`);
}

/** Runs a problem's TypeScript off the main thread, one call at a time, so that a hang can be ended. */
export class ModuleThread {
  #worker: Worker | undefined;
  #timer: NodeJS.Timeout | undefined;
  #procFolder: string | undefined;
  #failure: JudgeError | undefined;
  readonly #pending: Pending[] = [];
  readonly #unsent: Call[] = [];

  constructor(private readonly limits: Pick<Limits, 'toolSeconds' | 'toolMemoryMib'>) {}

  /** The file that says whether the thread is computing. Known once a call has been answered. */
  get statePath(): string | undefined {
    return this.#procFolder && `${this.#procFolder}/stat`;
  }

  /** Set once the thread has hung, crashed or been closed. Every later call fails with it. */
  get failure(): JudgeError | undefined {
    return this.#failure;
  }

  get isIdle(): boolean {
    return this.#pending.length === 0 && !this.#failure;
  }

  call<Name extends keyof Operations>(
    caller: Caller,
    operation: Name,
    ...parameters: Parameters<Operations[Name]>
  ): Promise<Awaited<ReturnType<Operations[Name]>>> {
    if (this.#failure) return Promise.reject(this.#failure);
    return new Promise((resolve, reject) => {
      this.#worker ??= this.#start();
      this.#pending.push({ caller, resolve, reject });
      // Calls that come in a burst go as one message, since waking the thread costs more than a small call.
      if (this.#unsent.push([operation, ...parameters]) === 1)
        process.nextTick(() => this.#worker?.postMessage(this.#unsent.splice(0)));
    });
  }

  async close(): Promise<void> {
    this.#fail('judging was ended');
    await this.#worker?.terminate();
  }

  #start(): Worker {
    const { toolSeconds, toolMemoryMib } = this.limits;
    const worker = new Worker(installPath('dist', 'worker.js'), {
      execArgv: [],
      // V8 would double the young generation in a long stress test, though nothing more stays alive.
      resourceLimits: { maxOldGenerationSizeMb: toolMemoryMib, maxYoungGenerationSizeMb: 24, stackSizeMb: 256 },
    });
    worker.on('message', (reply: Reply | Greeting) => {
      if ('procFolder' in reply) {
        this.#procFolder = reply.procFolder;
        return;
      }
      const call = this.#pending.shift();
      if ('value' in reply) call?.resolve(reply.value as never);
      else call?.reject(createCallError(call.caller, reply.fault, reply.place));
    });
    worker.on('error', (error) => {
      this.#fail(errorMessage(error));
    });
    worker.on('exit', (status) => {
      this.#fail(`it exited with status ${status}`);
    });
    let timed: { readonly call: Pending; readonly clock: ThreadClock } | undefined;
    this.#timer = setInterval(() => {
      const [call] = this.#pending;
      if (!call) return;
      if (timed?.call !== call) timed = { call, clock: new ThreadClock() };
      const seconds = toolSeconds + (call.caller.extraSeconds ?? 0);
      if (timed.clock.advance(this.#procFolder, call.caller.mayWait?.() ?? false) <= 1000 * seconds) return;
      this.#fail(`it was still running after ${seconds} s; limits.validation_time sets how long it may take`);
      void worker.terminate();
    }, TICK_MS);
    return worker;
  }

  /** The call in progress is at fault, and those behind it fail with it. */
  #fail(fault: string): void {
    clearInterval(this.#timer);
    const [culprit] = this.#pending;
    this.#failure ??= culprit
      ? createCallError(culprit.caller, fault)
      : new JudgeError(`the problem's code stopped: ${fault}`);
    for (const { reject } of this.#pending.splice(0)) reject(this.#failure);
  }
}
