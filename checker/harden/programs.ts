/** Finds the solutions and the submissions, and runs them on the present tests. */
import { UsageError } from '../base/errors.js';
import { inOrder, keepBusy } from '../base/in-order.js';
import { displayPath } from '../base/paths.js';
import { mustBeAccepted } from '../problem/expectation.js';
import type { LoadedTest } from '../problem/tests.js';
import { applyBuildFlags } from '../program/build-flags.js';
import { CompileError } from '../program/compile.js';
import type { SourceFile } from '../program/source-file.js';
import { findToolchain, NotInstalledError } from '../program/toolchain.js';
import { listSolutions } from '../readers/icpc/solutions.js';
import { findSolutionSource } from '../run/solutions.js';
import { Submission, type SubmissionOptions } from '../run/submission.js';
import type { TaskType } from '../run/task-type.js';
import { identifySource } from '../tools/identify-source.js';
import type { ProblemTools } from '../tools/problem-tools.js';
import type { Passing } from './suspects.js';

export function identifyGiven({ problem, workspace }: ProblemTools, path: string): SourceFile {
  return applyBuildFlags(identifySource(problem, path, workspace.languages), workspace.options);
}

/** The problem's accepted solutions that can run here, or else its reference, if that is a program. */
export async function listOwnSolutions(tools: ProblemTools, warn: (message: string) => void): Promise<SourceFile[]> {
  const { problem, workspace } = tools;
  const files: SourceFile[] = [];
  for (const solution of listSolutions(problem).filter(mustBeAccepted)) {
    const file = await findSolutionSource(tools, solution);
    if (typeof file === 'string') warn(`${solution.name} was skipped: ${file}`);
    else files.push(file);
  }
  const path = files.length === 0 && problem.reference?.kind === 'program' ? problem.reference.path : undefined;
  return path === undefined ? files : [identifySource(problem, path, workspace.languages)];
}

/** A program that is not accepted. */
export interface Rejected {
  /** Such as "gets WA on test 3". */
  readonly reason: string;
  /** False if it could not be judged at all. */
  readonly isCaught: boolean;
}

/** Builds the program, and runs it until it fails a test. */
export async function runOnTests(
  taskType: TaskType,
  file: SourceFile,
  tests: readonly LoadedTest[],
  options: SubmissionOptions,
): Promise<Passing | Rejected> {
  const { tools } = taskType;
  let submission: Submission;
  try {
    await findToolchain(file.language);
    submission = await Submission.open(tools, file, Promise.resolve(taskType), options);
  } catch (error) {
    if (error instanceof CompileError) return { reason: `does not compile:\n${error.message}`, isCaught: true };
    if (error instanceof NotInstalledError || error instanceof UsageError)
      return { reason: `cannot be run: ${error.message}`, isCaught: false };
    throw error;
  }
  const cpuMs = new Map<LoadedTest, number>();
  const rest = new AbortController();
  const judge = async (test: LoadedTest): Promise<[LoadedTest, Awaited<ReturnType<Submission['judge']>>]> => [
    test,
    await submission.judge(test, { signal: rest.signal }),
  ];
  for await (const [test, { verdict, message, cpuMs: ms }] of inOrder(tests, keepBusy(tools.workspace.jobs), judge)) {
    cpuMs.set(test, ms);
    if (verdict === 'AC') continue;
    rest.abort();
    submission.close();
    return { reason: `gets ${verdict} on test ${test.name}: ${message}`, isCaught: verdict !== 'JE' };
  }
  const times = [...cpuMs.values()].sort((a, b) => a - b);
  return { submission, cpuMs, fastestMs: times[0] ?? 0, slowestMs: times.at(-1) ?? 0 };
}

export function describeRejected({ path }: SourceFile, { reason }: Rejected): string {
  return `${displayPath(path)} ${reason}`;
}
