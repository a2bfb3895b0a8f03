import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import { JudgeError, UsageError } from '../../base/errors.js';
import { installPath } from '../../base/install.js';
import type { Problem } from '../../problem/problem.js';
import type { GateMode, GateEvent } from '../../sandbox/gate.js';
import { SECOND } from '../base/time.js';
import type { JudgeRequest, Outcome, ProblemLocation, Progress } from './request.js';
import type { SandboxSettings } from './execute.js';

/** How long a process has to abort its judging before it is killed. */
const ABORT_GRACE_MS = 2 * SECOND;

export type Task =
  | { type: 'judge'; request: JudgeRequest; location: ProblemLocation; jobs: number; sandbox: SandboxSettings }
  | { type: 'load'; path: string; sandbox: SandboxSettings };

export type ParentMessage = Task | { type: 'gate'; mode: GateMode } | { type: 'abort' };

export type ChildMessage =
  | { type: 'progress'; progress: Progress }
  | { type: 'gate'; event: GateEvent }
  | { type: 'result'; value: unknown }
  | { type: 'error'; message: string; isUsageError: boolean };

interface Listeners {
  readonly onProgress: (progress: Progress) => void;
  /** Called when the process is waiting to run a test alone. */
  readonly onWaiting: () => void;
}

/** Runs judgings in a child process, so that no generator, check or comparison can stall or crash the server. */
export class JudgeProcess {
  #child: ChildProcess | undefined;
  #ended: Promise<unknown> = Promise.resolve();
  #onPaused: (() => void) | undefined;

  /** @param jobs How many judging processes this machine runs at once. */
  constructor(
    private readonly sandbox: SandboxSettings,
    private readonly jobs = 1,
  ) {}

  /** Rejects if the process throws or dies, or if `signal` aborts the judging. */
  async judge(
    request: JudgeRequest,
    location: ProblemLocation,
    signal: AbortSignal,
    listeners: Listeners,
  ): Promise<Outcome> {
    signal.throwIfAborted();
    let killTimer: NodeJS.Timeout | undefined;
    const abort = (): void => {
      this.#send({ type: 'abort' });
      killTimer = setTimeout(() => this.#child?.kill('SIGKILL'), ABORT_GRACE_MS);
    };
    signal.addEventListener('abort', abort);
    try {
      const outcome = this.#runTask(
        { type: 'judge', request, location, jobs: this.jobs, sandbox: this.sandbox },
        listeners,
      );
      this.#ended = outcome.catch(() => undefined);
      return (await outcome) as Outcome;
    } finally {
      clearTimeout(killTimer);
      signal.removeEventListener('abort', abort);
    }
  }

  /** Resolves once the process has no run in progress, or its judging has ended. */
  async pause(mode: Exclude<GateMode, 'open'>): Promise<void> {
    this.#send({ type: 'gate', mode });
    await Promise.race([this.#ended, new Promise<void>((resolve) => (this.#onPaused = resolve))]);
  }

  resume(): void {
    this.#send({ type: 'gate', mode: 'open' });
  }

  /** Loads a problem, and derives its time limit if it gives none. */
  load(path: string): Promise<Problem> {
    return this.#runTask({ type: 'load', path, sandbox: this.sandbox }) as Promise<Problem>;
  }

  async close(): Promise<void> {
    if (!this.#child?.connected) return;
    this.#child.disconnect();
    await once(this.#child, 'exit');
  }

  #send(message: ParentMessage): void {
    this.#child?.send(message);
  }

  #runTask(task: Task, listeners?: Listeners): Promise<unknown> {
    const child = this.#ensureStarted();
    return new Promise((resolve, reject) => {
      child.on('message', (message: ChildMessage) => {
        if (message.type === 'progress') listeners?.onProgress(message.progress);
        else if (message.type === 'gate') (message.event === 'still' ? this.#onPaused : listeners?.onWaiting)?.();
        else if (message.type === 'result') resolve(message.value);
        else reject(new (message.isUsageError ? UsageError : JudgeError)(message.message));
      });
      child.on('close', (status, cause) =>
        reject(new JudgeError(`the judging process ended (${cause ?? status ?? ''})`)),
      );
      child.send(task);
    }).finally(() => child.removeAllListeners('message').removeAllListeners('close'));
  }

  #ensureStarted(): ChildProcess {
    if (this.#child?.connected) return this.#child;
    this.#child = fork(installPath('dist', 'judging.cjs'), {
      // Use a separate process group, so that Ctrl-C reaches only the server and cannot kill a run into a wrong
      // verdict.
      detached: true,
      stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
      serialization: 'advanced',
    });
    // A spawn or IPC error is followed by 'close', which rejects the task.
    return this.#child.on('error', () => undefined);
  }
}
