import { basename } from 'node:path';
import { KIB, MAX } from '../base/limits.js';
import { type Content, readHeadText } from '../base/content.js';
import { JudgeError } from '../base/errors.js';
import { isWithin, tryRealPath, displayPath } from '../base/paths.js';
import { build, type BuildOptions } from '../program/build.js';
import { CompileError } from '../program/compile.js';
import { createLaunch, type Program } from '../program/launch.js';
import { buildScripts, hasScripts } from '../program/scripts.js';
import { describeEnd, exitedCleanly } from '../sandbox/describe.js';
import type { Runs } from '../sandbox/scheduler.js';
import type { Launch, Run, RunLimits } from '../sandbox/run.js';
import type { Workspace } from '../program/workspace.js';
import type { Problem } from '../problem/problem.js';
import { TESTLIB, findTestlib } from '../readers/common/testlib.js';
import { identifySource } from './dialect.js';

const TOOL_THREADS = 256;
const STDERR_BYTES = 2 * KIB;
const NO_TESTLIB = /testlib\.h(?:: No such file|' file not found)/;

export function toolOptionsOf(workspace: Workspace, problem: Problem, source: string): BuildOptions {
  const { folder, limits, constants, isForeign } = problem;
  const home = tryRealPath(folder) ?? folder;
  const isOpen = (path: string): boolean => !workspace.secretFolders.some((secret) => isWithin(secret, path));
  // A check from the command line is the user's own, whatever the problem is.
  const isConfined = isForeign === true && isWithin(folder, source);
  return {
    mayImport: (path) => isWithin(home, path) || (!isConfined && isOpen(path)),
    importRoot: home,
    limits,
    constants,
    testlib: findTestlib(source, folder),
  };
}

async function programOf(workspace: Workspace, problem: Problem, source: string): Promise<Program> {
  if (hasScripts(source)) return buildScripts(workspace, source, problem.limits, problem.constants);
  const file = identifySource(problem, source, workspace.languages, undefined, 'Known');
  return build(workspace, file, toolOptionsOf(workspace, problem, source));
}

/** One of a problem's own programs, built. It runs in the sandbox, with child processes allowed. */
export class Tool {
  private constructor(
    private readonly workspace: Workspace,
    readonly source: string,
    readonly launch: Launch,
    private readonly runs: Runs = workspace.tools,
  ) {}

  static async build(workspace: Workspace, problem: Problem, source: string): Promise<Tool> {
    const program = await programOf(workspace, problem, source).catch((error: unknown) => {
      if (!(error instanceof CompileError)) throw error;
      if (!NO_TESTLIB.test(error.message))
        throw new JudgeError(`${displayPath(source)} does not compile:\n${error.message}`);
      throw new JudgeError(
        `${displayPath(source)} needs ${TESTLIB}, which does not come with Grundy. Get it from https://github.com/MikeMirzayanov/testlib and put it beside that file.`,
      );
    });
    return Tool.of(workspace, problem, source, program);
  }

  static of(workspace: Workspace, { limits }: Problem, source: string, program: Program): Tool {
    const cpuMs = Math.ceil(1000 * Math.max(limits.toolSeconds, 2 * limits.timeSeconds));
    const memoryKb = Math.ceil(KIB * Math.max(limits.toolMemoryMib, limits.memoryMib));
    const runLimits: RunLimits = { cpuMs, wallMs: cpuMs + 1000, memoryKb, threads: TOOL_THREADS, diskBytes: 0 };
    return new Tool(workspace, source, createLaunch(program, runLimits, workspace.hidden));
  }

  /** Changes when its sources, its flags or its compiler do. */
  get key(): string {
    return basename(this.launch.folder);
  }

  /** The same, with its runs made another way. */
  on(runs: Runs): Tool {
    return new Tool(this.workspace, this.source, this.launch, runs);
  }

  /** What it prints. Throws unless it ends well. */
  async output(
    input: Content,
    words: readonly string[],
    occasion: string,
    place?: Pick<Launch, 'folder' | 'limits'>,
  ): Promise<Content> {
    const launch =
      words.length > 0 || place
        ? { ...this.launch, ...place, command: [...this.launch.command, ...words] }
        : this.launch;
    const run = await this.runs.run(() => ({ launch, input, outputBytes: MAX.testBytes }));
    return this.outputOf(run, occasion);
  }

  /** What one of its runs printed. Throws unless that ended well. */
  outputOf(run: Run, occasion: string): Content {
    if (!exitedCleanly(run) || run.outputLength > MAX.testBytes) throw this.failure(run, occasion);
    return run.output;
  }

  failure(run: Run, occasion: string, advice = ''): JudgeError {
    const ending = describeEnd(run, this.launch.limits, MAX.testBytes);
    const stderr = readHeadText(run.stderr, STDERR_BYTES).replaceAll(`${this.launch.folder}/`, '');
    return new JudgeError(`${displayPath(this.source)}: it ${ending} (${occasion})${advice}\n${stderr}`.trim());
  }
}
