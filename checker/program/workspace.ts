import { once } from 'node:events';
import { homedir } from 'node:os';
import { countCores } from '../base/cores.js';
import { JudgeError } from '../base/errors.js';
import { type IsFull, keepBusy } from '../base/in-order.js';
import { installFolder } from '../base/install.js';
import { MAX, requireWithin } from '../base/limits.js';
import { tryRealPath } from '../base/paths.js';
import { Cache } from '../cache/cache.js';
import type { Gate } from '../sandbox/gate.js';
import type { JobQueue } from '../sandbox/job-queue.js';
import type { Layers } from '../sandbox/protocol.js';
import { type QueueOptions, Scheduler } from '../sandbox/scheduler.js';
import { type Policy, Supervisor } from '../sandbox/supervisor.js';
import { buildSupervisor } from '../sandbox/supervisor-binary.js';
import type { BuildFlags } from './build-flags.js';
import { type Languages, loadLanguages } from './config.js';

export interface WorkspaceOptions extends BuildFlags {
  /** How many programs run at once. The default is one for each core, and a few more for a flood of tiny runs. */
  readonly jobs?: number | undefined;
  /** `false` keeps the limits but confines nothing. */
  readonly sandbox?: boolean | undefined;
  /** A YAML file of languages, in place of the user's own. */
  readonly config?: string | undefined;
  /** `false` takes each submission as one file, and copies in none that it includes or imports. */
  readonly imports?: boolean | undefined;
  /** More folders to hide from every run, besides the problem's. */
  readonly secretFolders?: readonly string[] | undefined;
  /** @internal The folders in which the submissions were found. None of them may import a file from outside its folder. */
  readonly submissionFolders?: readonly string[] | undefined;
  /** @internal The absolute paths of the user's reference and generator, which get the build flags too. */
  readonly userPrograms?: readonly (string | undefined)[] | undefined;
  /** @internal For a judging process of a server or a worker. */
  readonly gate?: Gate | undefined;
  /** @internal Adds the `PageDetails` to each test's result and to a counterexample. */
  readonly addsPageDetails?: boolean | undefined;
  /** Ends the work, which then throws an `AbortError`. */
  readonly signal?: AbortSignal | undefined;
}

/** What a workspace shares with its scopes. */
interface Shared {
  readonly options: WorkspaceOptions;
  readonly languages: Languages;
  readonly scheduler: Scheduler;
  readonly jobs: number;
}

type CloseAction = () => Promise<void> | void;

/** Everything that building and running programs needs: the cache, the languages and the scheduler. */
export class Workspace {
  readonly options: WorkspaceOptions;
  readonly languages: Languages;
  /** How many programs run at once. */
  readonly jobs: number;
  /** The install, the cache and the problem. */
  readonly secretFolders: readonly string[];
  /** Folders that no toolchain's grant may reach into. */
  readonly hidden: readonly string[];
  readonly #closing = new AbortController();
  readonly #closeActions = new Set<CloseAction>();

  private constructor(
    private readonly shared: Shared,
    readonly cache: Cache,
    problemFolders: readonly string[],
    private readonly parent?: Workspace,
  ) {
    this.options = shared.options;
    this.languages = shared.languages;
    this.jobs = shared.jobs;
    const secrets = [installFolder, cache.path, ...problemFolders, ...(this.options.secretFolders ?? [])];
    this.secretFolders = secrets.flatMap((path) => tryRealPath(path) ?? []);
    this.hidden = [...this.secretFolders, tryRealPath(homedir()) ?? installFolder];
  }

  static async open(options: WorkspaceOptions, problemFolders: readonly string[] = []): Promise<Workspace> {
    if (options.jobs !== undefined) requireWithin('the number of jobs', options.jobs, MAX.jobs, 'jobs');
    const languages = loadLanguages(options.config);
    const cache = new Cache();
    try {
      const binary = await buildSupervisor(cache);
      const jobs = options.jobs ?? countCores();
      const scheduler = new Scheduler({
        slots: jobs,
        // With half as many again, a slow run that shares its core with a spare still ends within its wall limit.
        spareSlots: options.jobs === undefined ? jobs >> 1 : 0,
        gate: options.gate,
        startSupervisor: (policy) =>
          new Supervisor(binary, options.sandbox === false ? 'unconfined' : policy, cache.scratch),
      });
      return new Workspace({ options, languages, scheduler, jobs }, cache, problemFolders);
    } catch (error) {
      cache.close();
      throw error;
    }
  }

  get sandboxed(): boolean {
    return this.options.sandbox !== false;
  }

  /** The workspace that this one is a scope of, or else itself. */
  get root(): Workspace {
    return this.parent ?? this;
  }

  createQueue(policy: Policy, { isUrgent, signal }: QueueOptions = {}): JobQueue {
    const closing = this.#closing.signal;
    return this.shared.scheduler.createQueue(policy, {
      isUrgent,
      signal: signal ? AbortSignal.any([closing, signal]) : closing,
    });
  }

  /** For `inOrder`, over work that builds a submission for each item. */
  createBuildWindow(): IsFull {
    return keepBusy(this.jobs, this.cache.countRoomForBuilds());
  }

  probeSandbox(): Promise<Layers> {
    return this.shared.scheduler.probeLayers('submission');
  }

  /**
   * A workspace for one of several problems, which shares the scheduler and the scratch folder. When it is closed, its
   * jobs are cancelled, and the cache may evict what it used.
   */
  openScope(problemFolder: string): Workspace {
    const scope = new Workspace(this.shared, new Cache(this.cache), [problemFolder], this);
    const close = (): Promise<void> => scope.close();
    this.onClose(close);
    scope.onClose(() => void this.#closeActions.delete(close));
    return scope;
  }

  async withScope<Value>(problemFolder: string, work: (scope: Workspace) => Promise<Value>): Promise<Value> {
    const scope = this.openScope(problemFolder);
    try {
      return await work(scope);
    } finally {
      await scope.close();
    }
  }

  /** If the workspace is closed already, the action is taken now. */
  onClose(action: CloseAction): void {
    if (this.#closing.signal.aborted) void action();
    else this.#closeActions.add(action);
  }

  /** Kills whatever is still running, and closes the cache. */
  async close(): Promise<void> {
    const stopping = this.parent ? undefined : this.shared.scheduler.close();
    this.#closing.abort();
    const actions = [...this.#closeActions];
    this.#closeActions.clear();
    await Promise.all([stopping, ...actions.map(async (action) => action())]);
    this.cache.close();
  }
}

export async function withWorkspace<Value>(
  options: WorkspaceOptions,
  problemFolders: readonly string[],
  work: (workspace: Workspace) => Promise<Value>,
): Promise<Value> {
  const workspace = await Workspace.open(options, problemFolders);
  const done = new AbortController();
  try {
    options.signal?.throwIfAborted();
    const aborted =
      options.signal &&
      once(options.signal, 'abort', { signal: done.signal }).then(() => Promise.reject(new JudgeError('interrupted')));
    return await Promise.race([work(workspace), ...(aborted ? [aborted] : [])]);
  } finally {
    done.abort();
    await workspace.close();
  }
}
