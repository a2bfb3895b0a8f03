import { once } from 'node:events';
import { homedir } from 'node:os';
import { MAX, requireWithin } from '../base/limits.js';
import { countCores } from '../base/cores.js';
import { JudgeError } from '../base/errors.js';
import { installFolder } from '../base/install.js';
import { tryRealPath } from '../base/paths.js';
import { Cache } from '../cache/cache.js';
import { type Languages, loadLanguages } from './config.js';
import type { Gate } from '../sandbox/gate.js';
import { Pool } from '../sandbox/scheduler.js';
import { type Policy, Supervisor } from '../sandbox/supervisor.js';
import { buildSupervisor } from '../sandbox/supervisor-binary.js';

export interface WorkspaceOptions {
  /** How many runs at once. The default is one for each core, and a few more for a flood of tiny runs. */
  readonly jobs?: number | undefined;
  /** `false` keeps the limits but confines nothing. */
  readonly sandbox?: boolean | undefined;
  /** A YAML file of languages, in place of the user's own. */
  readonly config?: string | undefined;
  /** `false` takes each submission as one file, and copies in none that it includes or imports. */
  readonly imports?: boolean | undefined;
  /** More folders to keep from every run, beside the problem's. */
  readonly secretFolders?: readonly string[] | undefined;
  /** @internal The folders in which the submissions were found. None of them imports a file from outside its folder. */
  readonly submissionFolders?: readonly string[] | undefined;
  /** @internal For one of the jobs of a server or a worker. */
  readonly gate?: Gate | undefined;
  /** Ends the work, which then throws an `AbortError`. */
  readonly signal?: AbortSignal | undefined;
}

/** What one piece of judging works with: the cache, the languages and the supervisors. */
export class Workspace {
  readonly submissions: Pool;
  readonly tools: Pool;
  /** The install, the cache and the problems. */
  readonly secretFolders: readonly string[];
  /** Folders that no toolchain's grant may reach into. */
  readonly hidden: readonly string[];
  readonly #pools = new Set<Pool>();
  readonly #onClose: (() => Promise<void> | void)[] = [];

  private constructor(
    readonly options: WorkspaceOptions,
    readonly languages: Languages,
    readonly cache: Cache,
    private readonly binary: string,
    problemFolders: readonly string[],
  ) {
    this.submissions = this.newPool('submission');
    this.tools = this.newPool('tool');
    this.secretFolders = [installFolder, cache.path, ...problemFolders, ...(options.secretFolders ?? [])].flatMap(
      (path) => tryRealPath(path) ?? [],
    );
    this.hidden = [...this.secretFolders, tryRealPath(homedir()) ?? installFolder];
  }

  static async open(options: WorkspaceOptions, problemFolders: readonly string[] = []): Promise<Workspace> {
    if (options.jobs !== undefined) requireWithin('the number of jobs', options.jobs, MAX.jobs, 'jobs');
    const languages = loadLanguages(options.config);
    const cache = new Cache();
    try {
      return new Workspace(options, languages, cache, await buildSupervisor(cache), problemFolders);
    } catch (error) {
      cache.close();
      throw error;
    }
  }

  get sandboxed(): boolean {
    return this.options.sandbox !== false;
  }

  newPool(policy: Policy): Pool {
    const start = (): Supervisor =>
      new Supervisor(this.binary, this.sandboxed ? policy : 'unconfined', this.cache.scratch);
    const { jobs, gate } = this.options;
    const cores = countCores();
    // With half as many again, a slow run that meets the spares still has the time that the wall limit leaves it.
    const spares = jobs === undefined ? cores >> 1 : 0;
    const pool = new Pool(start, jobs ?? cores, spares, gate && { gate, runsTools: policy === 'tool' });
    this.#pools.add(pool);
    return pool;
  }

  closePool(pool: Pool): Promise<void> {
    return pool.close().finally(() => this.#pools.delete(pool));
  }

  onClose(action: () => Promise<void> | void): void {
    this.#onClose.push(action);
  }

  /** Kills whatever is still running and closes the cache. */
  async close(): Promise<void> {
    await Promise.all([
      ...Array.from(this.#pools, (pool) => pool.close()),
      ...this.#onClose.splice(0).map(async (action) => action()),
    ]);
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
