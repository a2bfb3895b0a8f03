/** Runs a Python program as forks of one interpreter, the template, since starting Python is most of a small run's cost. */
import { basename } from 'node:path';
import type { Workspace } from './workspace.js';
import { exitedCleanly } from '../sandbox/describe.js';
import type { JobOptions, JobQueue } from '../sandbox/job-queue.js';
import type { Job, Launch, Run } from '../sandbox/run.js';
import { buildForkServerLibrary } from '../sandbox/supervisor-binary.js';

/** A fork does not pay for the interpreter's start, so only a run that is well within its limits is trusted. */
const SAFE_SHARE = 0.5;
const MAX_MISSES_IN_A_ROW = 8;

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

function createTemplate(program: Launch, library: string, stdinHolds: 'input' | 'arguments'): Launch {
  const interpreter = program.command.slice(0, -1);
  const source = program.command.slice(-1);
  const command = [...interpreter, '-c', BOOTSTRAP, library, ...source, stdinHolds];
  return { ...program, command, readable: [...program.readable, library] };
}

function isClearSuccess(run: Run, { launch: { limits } }: Job): boolean {
  return exitedCleanly(run) && run.cpuMs < SAFE_SHARE * limits.cpuMs && run.memoryKb < SAFE_SHARE * limits.memoryKb;
}

/** Tries each job as a fork. Unless that clearly succeeds, it sends the job to the ordinary queue. */
export class ForkingQueue implements JobQueue {
  readonly #inputTemplate: Launch;
  readonly #argumentsTemplate: Launch;
  readonly #closing = new AbortController();
  readonly #forks: JobQueue;
  #missesInARow = 0;

  private constructor(
    private readonly workspace: Workspace,
    private readonly program: Launch,
    library: string,
    private readonly ordinary: JobQueue,
    isUrgent: boolean,
  ) {
    this.#inputTemplate = createTemplate(program, library, 'input');
    this.#argumentsTemplate = createTemplate(program, library, 'arguments');
    this.#forks = workspace.createQueue('forking', { isUrgent, signal: this.#closing.signal });
  }

  /** Undefined for a program that can't be forked. A fork's output may differ, so confirm any failure. */
  static async open(
    workspace: Workspace,
    program: Launch,
    ordinary: JobQueue,
    isUrgent = false,
  ): Promise<ForkingQueue | undefined> {
    if (!workspace.sandboxed || !isPython(program)) return undefined;
    return new ForkingQueue(workspace, program, await buildForkServerLibrary(workspace.cache), ordinary, isUrgent);
  }

  async run(job: Job, options: JobOptions = {}): Promise<Run> {
    const forked = !options.isAlone && this.#missesInARow < MAX_MISSES_IN_A_ROW && this.#toForkedJob(job);
    const run = forked && (await this.#forks.run(forked, options).catch(() => undefined));
    if (run && isClearSuccess(run, job)) {
      this.#missesInARow = 0;
      return run;
    }
    if (run) this.workspace.cache.scratch.release(run.output);
    const ordinary = await this.ordinary.run(job, options);
    // Some programs, such as those that start processes, work only in an ordinary run.
    if (!options.isAlone && isClearSuccess(ordinary, job)) this.#missesInARow++;
    return ordinary;
  }

  /** Stops the templates. */
  close(): void {
    this.#closing.abort();
  }

  /** A fork can have its own input or its own arguments, and nothing else. */
  #toForkedJob({ launch, input, outputBytes }: Job): Job | undefined {
    const { command, folder } = this.program;
    const args = launch.command.slice(command.length);
    if (!('length' in input) || launch.folder !== folder || (args.length > 0 && input.length > 0)) return undefined;
    return args.length > 0
      ? { launch: this.#argumentsTemplate, input: Buffer.from(args.join(' ')), outputBytes }
      : { launch: this.#inputTemplate, input, outputBytes };
  }
}
