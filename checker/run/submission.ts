import { markHandled } from '../base/errors.js';
import type { LoadedTest, Test } from '../problem/tests.js';
import type { SourceFile } from '../program/source-file.js';
import type { ModuleThread } from '../tools/module-thread.js';
import type { ProblemTools } from '../tools/problem-tools.js';
import { buildSubmission, type SubmissionBuildOptions } from './build-submission.js';
import { listSubmissionFiles, seesSubmission } from './check/context.js';
import { addSanitizerAllowance, addSanitizerFinding, buildWithSanitizers } from './debug.js';
import { addEncodingNote } from './encoding-note.js';
import type { TestResult } from './result.js';
import { Runner, type RunOptions } from './runner.js';
import type { TaskType } from './task-type.js';
import type { PreviewOptions } from './test-result.js';

export interface SubmissionOptions extends SubmissionBuildOptions {
  /** Also runs C and C++ with sanitizers. */
  readonly debug?: boolean | undefined;
  /** For a checker that is a module. The default is a thread that no other submission is using. */
  readonly thread?: ModuleThread | undefined;
}

export interface TestOptions extends RunOptions, PreviewOptions {
  /** The paths of the test's files, for a message to name. */
  readonly paths?: Pick<Test, 'input' | 'answer'>;
}

/** A submission that is built, and can be judged on any test of its problem. */
export class Submission {
  private constructor(
    private readonly taskType: TaskType,
    readonly file: SourceFile,
    readonly runner: Runner,
    private readonly sanitized: Runner | undefined,
    private readonly borrowedThread: ModuleThread | undefined,
  ) {}

  /**
   * Compiles while the problem's own code is still being prepared. If both fail, the problem's error is the one that
   * is thrown. Throws a `CompileError` if only the submission does.
   */
  static async open(
    tools: ProblemTools,
    file: SourceFile,
    preparing: Promise<TaskType>,
    options: SubmissionOptions = {},
  ): Promise<Submission> {
    // Older queues go first. So checks go before runs, and runs before the compiles of later submissions.
    const checks = tools.createQueue('tool');
    const runs = tools.createQueue('submission');
    const building = markHandled(buildSubmission(tools, file, options));
    const taskType = await preparing;
    const program = await building;
    const debugBuild = options.debug ? await buildWithSanitizers(tools, file, options) : undefined;

    const submissionFiles = seesSubmission(tools.problem) ? listSubmissionFiles(program, file.path) : undefined;
    const thread = options.thread ?? tools.borrowThread();
    const resources = { queue: checks, thread, submissionFiles };
    const runner = new Runner(taskType, program, runs, resources);
    const sanitized = debugBuild && new Runner(taskType, debugBuild, runs, resources, addSanitizerAllowance);
    return new Submission(taskType, file, runner, sanitized, options.thread ? undefined : thread);
  }

  async judge(test: LoadedTest, options: TestOptions = {}): Promise<TestResult> {
    const { file, sanitized } = this;
    let result: TestResult;
    if (sanitized) {
      const [usual, checked] = await Promise.all([
        this.runner.judge(test, options),
        sanitized.judge(test, { ...options, queue: undefined }),
      ]);
      result = addSanitizerFinding(usual, checked, sanitized.program, file.path);
    } else result = await this.runner.judge(test, options);
    return result.verdict === 'WA' ? addEncodingNote(result, this.taskType.tools, file, test, options.paths) : result;
  }

  get isSanitized(): boolean {
    return this.sanitized !== undefined;
  }

  /** Whether a result has no dialogue until `addDialogue` runs its test again. A module records its own. */
  get needsRerunForDialogue(): boolean {
    const { io } = this.taskType;
    return io.kind === 'interactive' && io.interactor.kind === 'program';
  }

  /** The result with its dialogue, if that takes another run and the run gets the same verdict. */
  async addDialogue(result: TestResult, test: LoadedTest): Promise<TestResult> {
    if (!this.needsRerunForDialogue) return result;
    const { verdict, dialogue } = await this.runner.recordDialogue(test);
    return verdict === result.verdict && dialogue !== undefined ? { ...result, dialogue } : result;
  }

  /** Lets the cache evict its builds, so that many submissions need little more room than one. */
  close(): void {
    const { tools } = this.taskType;
    for (const runner of [this.runner, this.sanitized])
      if (runner) tools.workspace.cache.release(runner.program.folder);
    if (this.borrowedThread) tools.returnThread(this.borrowedThread);
  }
}
