import { readdirSync } from 'node:fs';
import { type Content, EMPTY, readHeadText } from '../../base/content.js';
import { KIB, MIB } from '../../base/limits.js';
import { ResourcePool } from '../../base/resource-pool.js';
import { listNames } from '../../base/scratch.js';
import type { CheckerProgram } from '../../problem/check.js';
import type { LoadedTest } from '../../problem/tests.js';
import {
  findWrittenFile,
  listLooseFiles,
  type WorkingDirectory,
  type WorkingFiles,
} from '../../program/working-directory.js';
import type { Job, Pipes, Run } from '../../sandbox/run.js';
import type { ProblemTools } from '../../tools/problem-tools.js';
import { chooseProtocol } from '../../tools/protocols/choose.js';
import { NEXT_PASS } from '../../tools/protocols/icpc.js';
import type { CheckResult } from '../../tools/protocols/protocol.js';
import type { Tool } from '../../tools/tool.js';
import { CheckDirectory, getChecksFolder } from './check-directory.js';
import type { CheckContext } from './context.js';

const FEEDBACK_BYTES = 64 * KIB;
const MIN_OUTPUT_MIB = 64;
/** Enough to keep a supervisor's batches full. */
const DIRECTORIES_PER_JOB = 48;

/** An output to check, or the pipes to a submission that may run for `wallMs`. */
type Subject = { readonly output: Content } | { readonly pipes: Pipes; readonly wallMs: number };

/** A checker or an interactor that is a program. */
export class ProgramChecker {
  readonly #directories: ResourcePool<CheckDirectory>;
  readonly #resourceFiles: WorkingFiles | undefined;

  private constructor(
    private readonly tools: ProblemTools,
    private readonly code: CheckerProgram,
    private readonly tool: Tool,
  ) {
    const { jobs, cache } = tools.workspace;
    const create = (): Promise<CheckDirectory> => Promise.resolve(new CheckDirectory(cache.scratch));
    this.#directories = new ResourcePool(DIRECTORIES_PER_JOB * jobs, create);
    this.#resourceFiles = code.resources?.length ? listLooseFiles(code.resources) : undefined;
  }

  static async build(tools: ProblemTools, code: CheckerProgram): Promise<ProgramChecker> {
    return new ProgramChecker(tools, code, await tools.program(code.path));
  }

  /** Throws a `JudgeError` unless the program accepts or rejects. */
  check(context: CheckContext, subject: Subject): Promise<CheckResult> {
    return this.#directories.use(async (directory) => {
      const feedback = context.feedback ?? directory.feedback;
      let names: string[] | undefined;
      try {
        const run = await this.#run(context, subject, directory, feedback);
        names = readdirSync(feedback);
        return this.#readResult(run, feedback, names, context.test);
      } finally {
        // Also after a cancelled run, whose files the next check must not find.
        if (feedback === directory.feedback) directory.clearFeedback(names ?? listNames(feedback));
      }
    });
  }

  #run(context: CheckContext, subject: Subject, directory: CheckDirectory, feedback: string): Promise<Run> {
    const { test, resources, signal } = context;
    const options = { signal, isCompanion: 'pipes' in subject };
    const files = resources.submissionFiles ?? this.#resourceFiles;
    if (!files) return resources.queue.run(this.#createJob(test, subject, directory, feedback), options);
    return directory.withWorkingDirectory(files, feedback, (working, inside) =>
      resources.queue.run(this.#createJob(test, subject, directory, inside, working), options),
    );
  }

  #createJob(
    test: LoadedTest,
    subject: Subject,
    directory: CheckDirectory,
    feedback: string,
    working?: WorkingDirectory,
  ): Job {
    const { launch } = this.tool;
    const output = 'output' in subject ? subject.output : undefined;
    const pipes = 'pipes' in subject ? subject.pipes : undefined;
    const protocol = chooseProtocol(this.code, test.scoring);
    const paths = protocol.createArguments({
      input: directory.put('input', test.input),
      answer: directory.put('answer', test.answer),
      feedback,
      output: output && (() => directory.put('output', output)),
    });
    // A testlib interactor takes no options. The test's are for the checker after it.
    const args =
      pipes && this.code.protocol === 'testlib' ? [] : (test.settings?.checkArguments ?? this.code.arguments);
    const large = [test.input, test.answer, output ?? EMPTY].flatMap((one) => (Buffer.isBuffer(one) ? [] : one.path));
    const outputBytes = Math.ceil(MIB * Math.max(MIN_OUTPUT_MIB, this.tools.problem.limits.toolOutputMib ?? 0));
    const wallMs = launch.limits.wallMs + ('wallMs' in subject ? subject.wallMs : 0);
    return {
      launch: {
        command: [...launch.command, ...paths, ...args],
        environment: launch.environment,
        folder: working?.path ?? feedback,
        readable: [
          ...launch.readable,
          { kind: 'visible', path: getChecksFolder(this.tools.workspace.cache.scratch) },
          directory.path,
          ...large,
          ...(working?.linked ?? []),
          ...(pipes ? [pipes.stdin] : []),
        ],
        writable: pipes ? [pipes.stdout] : [],
        limits: { ...launch.limits, wallMs, diskBytes: outputBytes },
      },
      input: pipes ?? (protocol.takesStdin && output ? output : EMPTY),
      outputBytes,
    };
  }

  /** `names` are those in the feedback folder. */
  #readResult(run: Run, feedback: string, names: readonly string[], test: LoadedTest): CheckResult {
    const protocol = chooseProtocol(this.code, test.scoring);
    const context = `on test ${test.name}`;
    const readFeedback = (name: string): string | undefined => {
      const file = names.includes(name) ? findWrittenFile(feedback, name) : undefined;
      return file && readHeadText(file, FEEDBACK_BYTES);
    };
    const result = run.stop === undefined && run.signal === 0 ? protocol.readResult(run, readFeedback) : '';
    this.tools.workspace.cache.scratch.release(run.output);
    if (names.includes(NEXT_PASS) && this.tools.problem.io.maxPasses === undefined)
      throw this.tool.createError(run, context, `. It wrote ${NEXT_PASS}, but the problem is not multi-pass.`);
    if (typeof result !== 'string') return result;
    const reasons = protocol.errorFiles.map((name) => readFeedback(name)?.slice(0, KIB).trim());
    const advice = [result, ...reasons].filter(Boolean).join(' ');
    throw this.tool.createError(run, context, advice && `. ${advice}`);
  }
}
