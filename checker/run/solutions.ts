/** A problem's own submissions, as programs. */
import { SourceError, UsageError } from '../base/errors.js';
import { mustBeAccepted, type Solution } from '../problem/expectation.js';
import { CompileError } from '../program/compile.js';
import type { Program } from '../program/launch.js';
import type { SourceFile } from '../program/source-file.js';
import { findToolchain, NotInstalledError } from '../program/toolchain.js';
import { listSolutions } from '../readers/icpc/solutions.js';
import { identifySource } from '../tools/identify-source.js';
import type { ProblemTools } from '../tools/problem-tools.js';
import { buildSubmission } from './build-submission.js';

/** The error's message without the path and the advice, which are for a file that was named on the command line. */
export function describeSkipReason(error: Error): string {
  return error instanceof SourceError ? error.reason : error.message;
}

/** The solution's source, or a message that says why it can't be run on this machine. */
export async function findSolutionSource(
  { workspace, problem }: ProblemTools,
  { path, language, entry }: Solution,
): Promise<SourceFile | string> {
  try {
    const file = { ...identifySource(problem, path, workspace.languages, language), entry };
    await findToolchain(file.language);
    // Whether a problem is sound must not depend on the time that this user's configuration allows a language.
    return { ...file, language: { ...file.language, time_factor: undefined } };
  } catch (error) {
    if (error instanceof UsageError || error instanceof NotInstalledError) return describeSkipReason(error);
    throw error;
  }
}

/** The first solution that must be accepted and that builds here. If there is none, the reason for each. */
export async function buildAcceptedSolution(
  tools: ProblemTools,
  /** C and C++ go first. */
  prefersFast = false,
): Promise<{ file: SourceFile; program: Program } | { reasons: string[] }> {
  const reasons: string[] = [];
  const rank = ({ path }: Solution): number => Number(prefersFast && !/\.(?:c|cc|cpp|cxx|c\+\+)$/i.test(path));
  const accepted = listSolutions(tools.problem).filter(mustBeAccepted);
  for (const solution of accepted.sort((a, b) => rank(a) - rank(b))) {
    const file = await findSolutionSource(tools, solution);
    try {
      if (typeof file !== 'string') return { file, program: await buildSubmission(tools, file) };
      reasons.push(`${solution.name}: ${file}`);
    } catch (error) {
      if (!(error instanceof CompileError)) throw error;
      reasons.push(`${solution.name}: ${error.message}`);
    }
  }
  return { reasons };
}
