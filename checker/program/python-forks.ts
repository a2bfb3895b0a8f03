/** Runs of a Python program as forks of one interpreter, since starting that is most of what a small run costs. */
import { basename } from 'node:path';
import { JudgeError } from '../base/errors.js';
import type { Workspace } from './workspace.js';
import { exitedCleanly } from '../sandbox/describe.js';
import type { Pool, Runs } from '../sandbox/scheduler.js';
import type { Job, Launch, Run } from '../sandbox/run.js';
import { buildForkServerLibrary } from '../sandbox/supervisor-binary.js';

/** A fork does not pay for the interpreter's start, so only a run far within its limits says anything. */
const SAFE_SHARE = 0.5;
const MOST_MISSES_IN_A_ROW = 8;

/**
 * All before `serve_forks` runs in the template, which may fork, so it takes nothing from the program's folder.
 * All after it runs in each fork, and makes it look like `python SOURCE`.
 */
const BOOTSTRAP = `
def boot():
    import sys
    sys.path[:] = filter(None, sys.path)
    _, library, source, stdin_holds = sys.argv
    loaded = set(sys.modules)
    import ctypes, gc
    serve_forks, after_fork = ctypes.PyDLL(library).serve_forks, ctypes.pythonapi.PyOS_AfterFork_Child
    for name in set(sys.modules) - loaded: del sys.modules[name]
    del globals()['boot']
    gc.freeze()
    serve_forks()
    after_fork()
    sys.argv = [source, *(sys.stdin.read().split() if stdin_holds == 'arguments' else [])]
    sys.path.insert(0, source.rpartition('/')[0])
    globals()['__file__'] = source
    with open(source, 'rb') as file: return compile(file.read(), source, 'exec')
exec(boot())
`;

function isPython({ command }: Launch): boolean {
  return basename(command[0] ?? '').startsWith('python') && /\.py3?$/.test(command.at(-1) ?? '');
}

function templateOf(program: Launch, library: string, stdinHolds: 'input' | 'arguments'): Launch {
  const [interpreter, source] = [program.command.slice(0, -1), program.command.slice(-1)];
  const command = [...interpreter, '-c', BOOTSTRAP, library, ...source, stdinHolds];
  return { ...program, command, readable: [...program.readable, library] };
}

function isPlainSuccess(run: Run, { launch: { limits } }: Job): boolean {
  return exitedCleanly(run) && run.cpuMs < SAFE_SHARE * limits.cpuMs && run.memoryKb < SAFE_SHARE * limits.memoryKb;
}

/** Tries each run as a fork. Unless that plainly succeeds, it makes an ordinary run, and gives that. */
export class Forks implements Runs {
  readonly #onInput: Launch;
  readonly #onWords: Launch;
  #missesInARow = 0;
  #round = 0;

  private constructor(
    private readonly workspace: Workspace,
    private readonly program: Launch,
    library: string,
    private readonly forks: Pool,
    private readonly ordinary: Runs,
  ) {
    this.#onInput = templateOf(program, library, 'input');
    this.#onWords = templateOf(program, library, 'arguments');
  }

  /** Undefined for a program that can't be forked. A fork's output may differ, so confirm any failure. */
  static async of(workspace: Workspace, program: Launch, ordinary: Runs): Promise<Forks | undefined> {
    if (!workspace.sandboxed || !isPython(program)) return undefined;
    return new Forks(
      workspace,
      program,
      await buildForkServerLibrary(workspace.cache),
      workspace.newPool('forking'),
      ordinary,
    );
  }

  get size(): number {
    return this.ordinary.size;
  }

  async run(prepare: () => Job): Promise<Run> {
    const [job, round] = [prepare(), this.#round];
    const forked = this.#missesInARow < MOST_MISSES_IN_A_ROW && this.#forked(job);
    const run = forked && (await this.forks.run(() => forked).catch(() => undefined));
    if (round !== this.#round) throw new JudgeError('the run was cancelled');
    if (run && isPlainSuccess(run, job)) {
      this.#missesInARow = 0;
      return run;
    }
    if (run) this.workspace.cache.scratch.release(run.output);
    const ordinary = await this.ordinary.run(() => job);
    // Some programs, such as those that start processes, work only in an ordinary run.
    if (isPlainSuccess(ordinary, job)) this.#missesInARow++;
    return ordinary;
  }

  runAlone(prepare: () => Job): Promise<Run> {
    return this.ordinary.runAlone(prepare);
  }

  async cancel(): Promise<void> {
    this.#round++;
    await Promise.all([this.forks.cancel(), this.ordinary.cancel()]);
  }

  close(): Promise<void> {
    return this.workspace.closePool(this.forks);
  }

  /** A fork can have an input or arguments, and nothing else of its own. */
  #forked({ launch, input, outputBytes }: Job): Job | undefined {
    const { command, folder } = this.program;
    const words = launch.command.slice(command.length);
    if (!('length' in input) || launch.folder !== folder || (words.length > 0 && input.length > 0)) return undefined;
    return words.length > 0
      ? { launch: this.#onWords, input: Buffer.from(words.join(' ')), outputBytes }
      : { launch: this.#onInput, input, outputBytes };
  }
}
