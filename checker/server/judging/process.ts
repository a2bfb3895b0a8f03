import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import { JudgeError, UsageError } from '../../base/errors.js';
import { installPath } from '../../base/install.js';
import type { Problem } from '../../problem/problem.js';
import type { GateMode, GateEvent } from '../../sandbox/gate.js';
import { SECOND } from '../time.js';
import type { Outcome, Progress } from './order.js';
import type { Assignment, Confinement } from './work.js';

/** How long a process may take to give up its work before it is killed. */
const PATIENCE_MS = 2 * SECOND;

export type Errand = { judge: Assignment } | { read: string; confinement: Confinement };
export type Instruction = Errand | { gate: GateMode } | 'abort';
export type Answer =
  { progress: Progress } | { news: GateEvent } | { value: unknown } | { failure: string; isUsage: boolean };

interface Listeners {
  readonly onProgress: (progress: Progress) => void;
  /** It waits to run a test alone. */
  readonly onWaiting: () => void;
}

/** Judges in another process, so that no generator, check or comparison can stall or crash the server. */
export class JudgeProcess {
  #child: ChildProcess | undefined;
  #ended: Promise<unknown> = Promise.resolve();
  #onStill: (() => void) | undefined;

  /** Rejects if the process throws or dies, or if `signal` ends the work. */
  async judge(assignment: Assignment, signal: AbortSignal, listeners: Listeners): Promise<Outcome> {
    signal.throwIfAborted();
    let killer: NodeJS.Timeout | undefined;
    const abort = (): void => {
      this.#child?.send('abort');
      killer = setTimeout(() => this.#child?.kill('SIGKILL'), PATIENCE_MS);
    };
    signal.addEventListener('abort', abort);
    try {
      const outcome = this.#ask({ judge: assignment }, listeners);
      this.#ended = outcome.catch(() => undefined);
      return (await outcome) as Outcome;
    } finally {
      clearTimeout(killer);
      signal.removeEventListener('abort', abort);
    }
  }

  /** Resolves once it has no run in progress, or its judging has ended. */
  async pause(gate: Exclude<GateMode, 'open'>): Promise<void> {
    this.#child?.send({ gate });
    await Promise.race([this.#ended, new Promise<void>((resolve) => (this.#onStill = resolve))]);
  }

  resume(): void {
    this.#child?.send({ gate: 'open' });
  }

  /** Loads a problem, and derives its time limit if it gives none. */
  read(path: string, confinement: Confinement): Promise<Problem> {
    return this.#ask({ read: path, confinement }) as Promise<Problem>;
  }

  async close(): Promise<void> {
    if (!this.#child?.connected) return;
    this.#child.disconnect();
    await once(this.#child, 'exit');
  }

  #ask(errand: Errand, listeners?: Listeners): Promise<unknown> {
    const child = this.#started();
    return new Promise((resolve, reject) => {
      child.on('message', (answer: Answer) => {
        if ('progress' in answer) listeners?.onProgress(answer.progress);
        else if ('news' in answer) (answer.news === 'still' ? this.#onStill : listeners?.onWaiting)?.();
        else if ('value' in answer) resolve(answer.value);
        else reject(new (answer.isUsage ? UsageError : JudgeError)(answer.failure));
      });
      child.on('close', (status, cause) =>
        reject(new JudgeError(`the judging process ended (${cause ?? status ?? ''})`)),
      );
      child.send(errand);
    }).finally(() => child.removeAllListeners('message').removeAllListeners('close'));
  }

  #started(): ChildProcess {
    if (this.#child?.connected) return this.#child;
    this.#child = fork(installPath('dist', 'judging.cjs'), {
      // In a group of its own, so that Ctrl-C reaches only the server and a run that it ends gets no verdict.
      detached: true,
      stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
      serialization: 'advanced',
    });
    // A failure to start it or to reach it is followed by 'close'.
    return this.#child.on('error', () => undefined);
  }
}
