/** A hash of all in a problem that could change a verdict. It compiles and runs none of the problem's programs. */
import { isAbsolute, join } from 'node:path';
import { JudgeError, UsageError } from '../base/errors.js';
import { isWithin, tryStat } from '../base/paths.js';
import { digest } from '../cache/cache.js';
import { digestFile } from '../cache/file-digest.js';
import type { Code } from '../problem/code.js';
import { listJudgingCode, type Problem } from '../problem/problem.js';
import { readSources } from '../program/build.js';
import { CompileError } from '../program/compile.js';
import { listFilesBelow } from '../program/folder-sources.js';
import { hasScripts } from '../program/scripts.js';
import { findToolchain } from '../program/toolchain.js';
import { createToolBuildOptions, identifyTool } from '../tools/build-tool.js';
import type { ProblemTools } from '../tools/problem-tools.js';

export interface ProblemKey {
  readonly key: string;
  /** The files whose contents it depends on, except for what TypeScript modules import. */
  readonly files: readonly string[];
}

/** The fields whose paths are not what a verdict rests on. A test's `copy` counts only if it has the right hash. */
const UNREAD_FIELDS = ['folder', 'copy', 'statements', 'validation'];

/** Every file that a part of the model names, whichever field it is in, so that a new field can't be forgotten. */
export function listNamedFiles(problem: Problem, part: unknown): string[] {
  const paths = new Set<string>();
  JSON.stringify(part, (field, value: unknown) => {
    if (UNREAD_FIELDS.includes(field)) return undefined;
    if (typeof value === 'string' && isAbsolute(value)) paths.add(value);
    return value;
  });
  return [...paths].flatMap((path) => {
    const status = tryStat(path);
    if (!status?.isDirectory()) return status?.isFile() ? [path] : [];
    return isWithin(problem.folder, path) ? listFilesBelow(path).map((name) => join(path, name)) : [];
  });
}

function listCode(problem: Problem): Code[] {
  const { reference, tests, modules } = problem;
  const scripts = new Set(tests.scripted.map(({ generator }) => generator));
  return [
    ...listJudgingCode(problem),
    ...tests.generators,
    ...Array.from(scripts, (path) => ({ kind: 'program', path }) as const),
    ...(reference ? [reference] : []),
    ...(modules.format === undefined ? [] : [{ kind: 'module', path: modules.format } as const]),
  ];
}

/** The code with all that it imports, and its compiler. */
async function describeCode(tools: ProblemTools, { kind, path }: Code): Promise<ProblemKey> {
  const { workspace, problem } = tools;
  try {
    if (kind === 'module') return { key: (await tools.bundle(path)).key, files: [] };
    if (hasScripts(path)) return { key: '', files: [] };
    const file = identifyTool(workspace, problem, path);
    const { files, origins } = readSources(file, createToolBuildOptions(workspace, problem, path));
    const { fingerprint } = await findToolchain(file.language);
    return { key: digest(file.language, fingerprint, ...[...files].flat()), files: [...(origins?.values() ?? [])] };
  } catch (error) {
    if (!(error instanceof UsageError || error instanceof JudgeError || error instanceof CompileError)) throw error;
    // Judging reports this if it needs the code. It may not, as with a reference whose answers are all stored.
    return { key: error.message, files: [] };
  }
}

export async function computeProblemKey(tools: ProblemTools): Promise<ProblemKey> {
  const { workspace, problem } = tools;
  const named = listNamedFiles(problem, problem);
  const contents = named.map((path) => [path, digestFile(workspace.cache, path)]);
  const code = await Promise.all(listCode(problem).map((one) => describeCode(tools, one)));
  const codeKeys = code.map(({ key }) => key);
  return {
    key: digest({ ...problem, statements: undefined }, contents, codeKeys),
    files: [...named, ...code.flatMap(({ files }) => files)],
  };
}
