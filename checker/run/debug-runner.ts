import { JudgeError } from '../base/errors.js';
import type { ProblemTools } from '../tools/problem-tools.js';
import { CompileError } from '../program/compile.js';
import type { Program } from '../program/launch.js';
import { withSanitizers } from '../program/sanitizers.js';
import type { SourceFile } from '../program/source-file.js';
import type { Workspace } from '../program/workspace.js';
import type { LoadedTest } from './check/checker.js';
import type { Examiner } from './execute.js';
import type { TestResult } from '../judge/result.js';
import { Runner } from './runner.js';
import { faultIn } from './sanitizer-report.js';
import { buildSubmission, type SubmissionOptions } from './build-submission.js';

const TIME_FACTOR = 5;
const MEMORY_FACTOR = 3;
const SANITIZER_MIB = 256;

/** A submission built with sanitizers. */
interface DebugBuild {
  readonly program: Program;
  readonly submission: string;
}

/** Undefined for a language that has no sanitizers. Await the usual build first: a fault here is then not the source's. */
async function debugBuildOf(
  code: ProblemTools,
  file: SourceFile,
  options: SubmissionOptions,
): Promise<DebugBuild | undefined> {
  const language = withSanitizers(file.language);
  try {
    return language && { program: await buildSubmission(code, { ...file, language }, options), submission: file.path };
  } catch (error) {
    throw error instanceof CompileError
      ? new JudgeError(`it does not build with the sanitizers, which need libasan and libubsan:\n${error.message}`)
      : error;
  }
}

/**
 * Runs each case twice. The usual build gives the verdict, the time and the memory, so the
 * sanitizers' overhead can't fail a test. The build with sanitizers can only add a fault.
 */
class DebugRunner extends Runner {
  readonly #sanitized: Runner;

  constructor(
    { workspace, problem: { limits } }: ProblemTools,
    program: Program,
    examiner: Examiner,
    readonly debug: DebugBuild,
  ) {
    super(workspace, program, limits, examiner);
    const timeSeconds = TIME_FACTOR * limits.timeSeconds;
    const memoryMib = MEMORY_FACTOR * limits.memoryMib + SANITIZER_MIB;
    this.#sanitized = new Runner(workspace, debug.program, { ...limits, timeSeconds, memoryMib }, examiner);
  }

  override async judge(load: () => LoadedTest): Promise<TestResult> {
    let loaded: LoadedTest | undefined;
    const test = (): LoadedTest => (loaded ??= load());
    const [usual, sanitized] = await Promise.all([super.judge(test), this.#sanitized.judge(test)]);
    const { verdict, stderr = '' } = sanitized;
    if (verdict === 'AC' || usual.verdict === 'JE') return usual;
    const fault = verdict === 'RTE' && faultIn(stderr, this.debug.program, this.debug.submission);
    if (!fault) return verdict === 'WA' || usual.verdict !== 'AC' ? usual : { ...usual, unchecked: true };
    const { cpuMs, wallMs, memoryKb } = usual;
    return { ...sanitized, verdict: 'RTE', cpuMs, wallMs, memoryKb, ...fault };
  }

  override async cancel(): Promise<void> {
    await Promise.all([super.cancel(), this.#sanitized.cancel()]);
  }
}

export interface RunnerOptions extends SubmissionOptions {
  readonly debug?: boolean | undefined;
}

/** The runner for a submission's usual build, with the sanitizers beside it if they are asked for. */
export async function runnerOf(
  code: ProblemTools,
  file: SourceFile,
  program: Program,
  examiner: Examiner,
  options: RunnerOptions,
): Promise<Runner> {
  const debug = options.debug && (await debugBuildOf(code, file, options));
  return debug
    ? new DebugRunner(code, program, examiner, debug)
    : new Runner(code.workspace, program, code.problem.limits, examiner);
}

/** Lets the cache evict the builds of a runner that has finished, so that many submissions need no more room than one. */
export function releaseBuilds({ cache }: Workspace, runner: Runner): void {
  cache.release(runner.launch.folder);
  if (runner instanceof DebugRunner) cache.release(runner.debug.program.folder);
}
