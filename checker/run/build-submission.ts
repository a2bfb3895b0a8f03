import { dirname, join } from 'node:path';
import { UsageError } from '../base/errors.js';
import { displayPath, extensionOf, isWithin, tryRealPath, tryStat } from '../base/paths.js';
import { listJudgingCode, type Problem } from '../problem/problem.js';
import type { TestSources } from '../problem/tests.js';
import { build, type BuildOptions } from '../program/build.js';
import { CompileError } from '../program/compile.js';
import { listFilesBelow } from '../program/folder-sources.js';
import { HEADER_EXTENSIONS, IMPORTS } from '../program/imports.js';
import { baseLanguageId } from '../program/language.js';
import type { Program } from '../program/launch.js';
import type { SourceFile } from '../program/source-file.js';
import { isProblemFile } from '../tools/build-tool.js';
import type { ProblemTools } from '../tools/problem-tools.js';
import { describeLink, findImportBoundary } from './import-boundary.js';

function listCodePaths(problem: Problem): string[] {
  const { modules, reference, tests } = problem;
  const code = [reference, ...listJudgingCode(problem), ...tests.generators];
  return [modules.format, modules.rules, ...code.map((file) => file?.path)].filter((path) => path !== undefined);
}

const testFiles = new WeakMap<TestSources, ReadonlySet<string | undefined>>();

function listTestFiles({ stored, scripted }: TestSources): string[] {
  return [
    ...stored.flatMap(({ input, answer = input }) => [input, answer]),
    ...[...stored, ...scripted].flatMap(({ hashes }) => (hashes ? [hashes.input.copy, hashes.answer.copy] : [])),
  ];
}

function isTestFile(tests: TestSources, path: string): boolean {
  const paths = testFiles.get(tests) ?? new Set(listTestFiles(tests).map(tryRealPath));
  testFiles.set(tests, paths);
  return paths.has(path);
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
  if (languages && ![language.id, baseLanguageId(language)].some((id) => languages.includes(id)))
    throw new CompileError(`The problem may be solved only in: ${languages.join(', ')}.`);
  const own = tryRealPath(file.path) ?? file.path;
  const folder = tryRealPath(problem.folder) ?? problem.folder;
  if (isWithin(own, tryRealPath(tests.stored[0]?.input ?? folder) ?? folder))
    throw new UsageError(`${displayPath(file.path)}: a folder that holds the problem's tests is no submission`);
  // A package's own submissions are as little trusted as the package, and so is any other that was unpacked.
  const isReachable = (path: string): boolean =>
    isWithin(folder, own)
      ? origin.isTrusted || isWithin(folder, path)
      : !isWithin(workspace.cache.path, own) || isWithin(dirname(own), path);
  const isFolder = tryStat(own)?.isDirectory() === true;
  const homes = [dirname(file.path), ...(file.includeFolders ?? [])].flatMap((path) => tryRealPath(path) ?? []);
  const forbidden = new Set(listCodePaths(problem).map(tryRealPath));
  const boundary = findImportBoundary(file, options.others ?? [], workspace.options.submissionFolders ?? []);
  const secrets = [
    ...workspace.secretFolders,
    tryRealPath(join(problem.folder, 'submissions')) ?? workspace.cache.path,
  ];
  // A solution or an include folder that lies in one of these folders keeps the files beside and below it.
  const isSecret = (path: string): boolean =>
    secrets.some(
      (folder) => isWithin(folder, path) && !homes.some((home) => isWithin(folder, home) && isWithin(home, path)),
    );
  const isTest = (path: string): boolean => !HEADER_EXTENSIONS.includes(extensionOf(path)) && isTestFile(tests, path);
  const mayCopy = (path: string): boolean =>
    !forbidden.has(path) && !isSecret(path) && !isTest(path) && isReachable(path) && boundary?.admits(path) !== false;
  if (boundary && own !== boundary.location && !mayCopy(own)) throw new CompileError(describeLink(file.path));
  // A program that is a folder is copied whole, with its data files. A package's own may link within the package.
  for (const name of isFolder && !isWithin(folder, own) ? listFilesBelow(own) : []) {
    const real = tryRealPath(join(own, name)) ?? own;
    if (isWithin(own, real) ? isTestFile(tests, real) : !mayCopy(real))
      throw new CompileError(describeLink(join(file.path, name)));
  }
  // Where a problem has headers, its own submissions share them and its other code with its generators.
  const headers = isWithin(folder, own) ? problem.build.headers : undefined;
  const isShared = (path: string): boolean =>
    headers !== undefined && isProblemFile(problem, path) && IMPORTS.c.extensions.includes(extensionOf(path));
  return {
    mayImport: (path) => isShared(path) || (workspace.options.imports !== false && mayCopy(path)),
    ...(headers && { headers, importRoot: folder }),
    grader: problem.build.grader,
    limits,
    codeKib: limits.codeKib,
    included: included[language.id] ?? included[baseLanguageId(language)] ?? included.default,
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
