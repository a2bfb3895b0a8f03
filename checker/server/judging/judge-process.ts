import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import { JudgeError, UsageError } from '../../base/errors.js';
import { installPath } from '../../base/install.js';
import type { GateMode, GateEvent } from '../../sandbox/gate.js';
import { SECOND } from '../base/time.js';
import type { SandboxSettings } from './execute.js';
import type { TaskOptions } from './request.js';
import type { JudgingTasks } from './tasks.js';

/** How long a process has to abort its judging before it is killed. */
const ABORT_GRACE_MS = 2 * SECOND;

/** What a process can be asked to do, by name. Each takes plain data, and returns plain data. */
export type TaskTable = Readonly<Record<string, (input: never, options: TaskOptions<unknown>) => Promise<unknown>>>;

export type ParentMessage =
  | { type: 'task'; name: string; input: unknown; jobs: number | undefined; sandbox: SandboxSettings }
  | { type: 'gate'; mode: GateMode }
  | { type: 'abort' };

export type ChildMessage =
  | { type: 'progress'; progress: unknown }
  | { type: 'gate'; event: GateEvent }
  | { type: 'result'; value: unknown }
  | { type: 'error'; message: string; isUsageError: boolean };

export type TaskInput<Task extends TaskTable[string]> = Parameters<Task>[0];
export type TaskResult<Task extends TaskTable[string]> = Awaited<ReturnType<Task>>;

interface Listeners<Report> {
  readonly signal?: AbortSignal | undefined;
  readonly onProgress?: (progress: Report) => void;
  /** Called when the process is waiting to run a test alone. */
  readonly onWaiting?: () => void;
}

type ProgressOf<Task> = Task extends (input: never, options: TaskOptions<infer Report>) => unknown ? Report : never;

/** Runs tasks in a child process, so that no generator, check or comparison can stall or crash the server. */
export class JudgeProcess<Tasks extends TaskTable = JudgingTasks> {
  #child: ChildProcess | undefined;
  #ended: Promise<unknown> = Promise.resolve();
  #onPaused: (() => void) | undefined;

  constructor(
    private readonly sandbox: SandboxSettings,
    /** How many judging processes this machine runs at once. Without it, the process can't be paused. */
    private readonly jobs?: number,
    /** The bundle in dist/ that serves the tasks. */
    private readonly entry = 'judging.cjs',
  ) {}

  /** Rejects if the process throws or dies, or if the signal aborts the task. */
  async run<Name extends keyof Tasks & string>(
    name: Name,
    input: TaskInput<Tasks[Name]>,
    listeners: Listeners<ProgressOf<Tasks[Name]>> = {},
  ): Promise<TaskResult<Tasks[Name]>> {
    listeners.signal?.throwIfAborted();
    let killTimer: NodeJS.Timeout | undefined;
    const abort = (): void => {
      this.#send({ type: 'abort' });
      killTimer = setTimeout(() => this.#child?.kill('SIGKILL'), ABORT_GRACE_MS);
    };
    listeners.signal?.addEventListener('abort', abort);
    try {
      const result = this.#runTask({ type: 'task', name, input, jobs: this.jobs, sandbox: this.sandbox }, listeners);
      this.#ended = result.catch(() => undefined);
      return (await result) as TaskResult<Tasks[Name]>;
    } finally {
      clearTimeout(killTimer);
      listeners.signal?.removeEventListener('abort', abort);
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

  async close(): Promise<void> {
    if (!this.#child?.connected) return;
    this.#child.disconnect();
    await once(this.#child, 'exit');
  }

  #send(message: ParentMessage): void {
    this.#child?.send(message);
  }

  #runTask(task: ParentMessage, listeners: Listeners<never>): Promise<unknown> {
    const child = this.#ensureStarted();
    return new Promise((resolve, reject) => {
      child.on('message', (message: ChildMessage) => {
        if (message.type === 'progress') listeners.onProgress?.(message.progress as never);
        else if (message.type === 'gate') (message.event === 'still' ? this.#onPaused : listeners.onWaiting)?.();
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
    this.#child = fork(installPath('dist', this.entry), {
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
