import { dirname, join } from 'node:path';
import { UsageError } from '../base/errors.js';
import { displayPath, isWithin, tryRealPath } from '../base/paths.js';
import { listJudgingCode, type Problem } from '../problem/problem.js';
import { build, type BuildOptions } from '../program/build.js';
import { CompileError } from '../program/compile.js';
import type { Program } from '../program/launch.js';
import type { SourceFile } from '../program/source-file.js';
import type { ProblemTools } from '../tools/problem-tools.js';
import { describeLink, findImportBoundary } from './import-boundary.js';

function listCodePaths(problem: Problem): string[] {
  const { modules, reference, tests } = problem;
  const code = [reference, ...listJudgingCode(problem), ...tests.generators];
  return [modules.format, modules.rules, ...code.map((file) => file?.path)].filter((path) => path !== undefined);
}

export interface SubmissionBuildOptions {
  /** The submissions that are judged with it, which it may not import. It is among them. */
  readonly others?: readonly SourceFile[] | undefined;
  readonly onCompile?: () => void;
}

export function createSubmissionBuildOptions(
  { workspace, problem }: ProblemTools,
  file: SourceFile,
  options: SubmissionBuildOptions = {},
): BuildOptions {
  const { language } = file;
  const { limits, tests, origin } = problem;
  const { languages, included = {}, constants } = problem.build;
  if (languages && !languages.includes(language.id))
    throw new CompileError(`The problem may be solved only in: ${languages.join(', ')}.`);
  const own = tryRealPath(file.path) ?? file.path;
  const folder = tryRealPath(problem.folder) ?? problem.folder;
  if (isWithin(own, tryRealPath(tests.stored[0]?.input ?? folder) ?? folder))
    throw new UsageError(`${displayPath(file.path)}: a folder that holds the problem's tests is no submission`);
  // A package's own submissions are as little trusted as the package.
  const isReachable = (path: string): boolean => origin.isTrusted || !isWithin(folder, own) || isWithin(folder, path);
  const home = tryRealPath(dirname(file.path)) ?? '';
  const forbidden = new Set(listCodePaths(problem).map(tryRealPath));
  const boundary = findImportBoundary(file, options.others ?? [], workspace.options.submissionFolders ?? []);
  const secrets = [
    ...workspace.secretFolders,
    tryRealPath(join(problem.folder, 'submissions')) ?? workspace.cache.path,
  ];
  // A solution that lies in one of these folders keeps the files beside it.
  const isSecret = (path: string): boolean =>
    secrets.some((folder) => isWithin(folder, path) && !(isWithin(folder, home) && isWithin(home, path)));
  const mayCopy = (path: string): boolean =>
    !forbidden.has(path) && !isSecret(path) && isReachable(path) && boundary?.admits(path) !== false;
  if (boundary && own !== boundary.location && !mayCopy(own)) throw new CompileError(describeLink(file.path));
  return {
    mayImport: (path) => workspace.options.imports !== false && mayCopy(path),
    limits,
    codeKib: limits.codeKib,
    included: included[language.id] ?? included.default,
    // The format replaces constants only in the package's own files.
    constants: isWithin(folder, own) ? constants : undefined,
    includedConstants: constants,
    batchSize: options.others?.length,
    onCompile: options.onCompile,
  };
}

/** Builds a submission with the local files that it imports. Throws a `CompileError`. */
export async function buildSubmission(
  tools: ProblemTools,
  file: SourceFile,
  options?: SubmissionBuildOptions,
): Promise<Program> {
  return build(tools.workspace, file, createSubmissionBuildOptions(tools, file, options));
}
