import { dirname, join } from 'node:path';
import { isWithin, realPathOf } from '../paths.js';
import type { ProblemCode } from '../problem/code/problem-code.js';
import type { Problem } from '../problem/problem.js';
import { build } from '../program/build.js';
import type { Program } from '../program/launch.js';
import type { SourceFile } from '../program/source-file.js';

function codeFilesOf({ format, reference, rules, check, generators }: Problem): string[] {
  return [
    format,
    reference,
    rules,
    'path' in check ? check.path : undefined,
    ...generators.map(({ path }) => path),
  ].flatMap((path) => path ?? []);
}

export interface SubmissionOptions {
  /** The submissions that are judged with it, which it may not import. */
  readonly others?: readonly SourceFile[];
  readonly onCompile?: () => void;
}

/** Builds a submission with the local files that it imports. Throws a `CompileError`. */
export function buildSubmission(
  { workspace, problem }: ProblemCode,
  file: SourceFile,
  options: SubmissionOptions = {},
): Promise<Program> {
  const home = realPathOf(dirname(file.path)) ?? '';
  const forbidden = new Set(
    [...codeFilesOf(problem), ...(options.others ?? []).map(({ path }) => path)].map(realPathOf),
  );
  const secrets = [...workspace.secretFolders, realPathOf(join(problem.folder, 'submissions')) ?? workspace.cache.path];
  // A solution that lies in one of these folders keeps the files beside it.
  const isSecret = (path: string): boolean =>
    secrets.some((folder) => isWithin(folder, path) && !(isWithin(folder, home) && isWithin(home, path)));
  return build(workspace, file, {
    mayImport: (path) => !forbidden.has(path) && !isSecret(path),
    limits: problem.limits,
    onCompile: options.onCompile,
  });
}
