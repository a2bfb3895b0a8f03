import { errorMessage, UsageError } from '../../base/errors.js';
import { displayPath } from '../../base/paths.js';
import type { Problem } from '../../problem/problem.js';
import { loadProblem } from '../../readers/load.js';
import type { SandboxSettings } from '../judging/execute.js';
import { JudgeProcess } from '../judging/judge-process.js';
import { listModules, locateProblem, requireSecretTests } from '../judging/problem-files.js';
import type { ProblemLocation } from '../judging/request.js';
import type { Packages } from '../store/packages.js';
import { NO_COPY, type ProblemRecord, type ProblemSource } from '../store/problems.js';
import type { Original } from './originals.js';
import { listTextFiles, readSource } from './texts.js';

export type StoredCopy = Pick<ProblemRecord, 'id' | 'source' | 'hash' | 'isFolder' | 'timeLimit' | 'editsHash'>;

/** A catalogue problem is judged in place, because it changes only when Grundy is upgraded. */
export function locateCopy(copy: StoredCopy, original: Original | undefined, packages: Packages): ProblemLocation {
  const { id, source, hash, isFolder, timeLimit, editsHash } = copy;
  const edits = editsHash === null ? undefined : packages.getPath(editsHash, id);
  if (source === 'catalogue' && original?.source === 'catalogue') return { path: original.path, edits };
  const packedFolder = isFolder ? id : undefined;
  const isBlank = hash === NO_COPY;
  return { path: packages.getPath(hash, id), packedFolder, timeLimit: timeLimit ?? undefined, edits, isBlank };
}

async function loadInChildProcess(
  task: 'load' | 'loadWithTimeLimit',
  path: string,
  sandbox: SandboxSettings,
): Promise<Problem> {
  const reader = new JudgeProcess(sandbox);
  try {
    return await reader.run(task, path);
  } finally {
    await reader.close();
  }
}

/** Whether the problem gives no time limit, and has no submission that could give one. */
export function lacksTimeLimit({ timing, solutions = [] }: Problem): boolean {
  const bounds = solutions.flatMap(({ expectations }) => expectations.map(({ bound }) => bound));
  return timing?.isDerived === true && !bounds.includes('lower');
}

/**
 * Loads a new copy, and throws a `UsageError` that refers to it as `name` if it cannot be served. A missing time limit
 * is derived once, so that the server and all workers use the same one. An upload's is left for the background.
 */
export async function validateCopy(
  location: ProblemLocation,
  source: ProblemSource,
  name: string,
  sandbox: SandboxSettings,
): Promise<{ original: Problem; timeLimit: number | null }> {
  const copyPaths = [location.path];
  try {
    const path = await locateProblem(location);
    copyPaths.push(path);
    const original = await (source === 'upload' ? loadInChildProcess('load', path, sandbox) : loadProblem(path));
    copyPaths.push(original.folder);
    const isDerived = original.timing?.isDerived === true;
    const needsWorkspace =
      source !== 'upload' && (isDerived || (source === 'folder' && listModules(original).length > 0));
    const timed = needsWorkspace ? await loadInChildProcess('loadWithTimeLimit', path, sandbox) : undefined;
    requireSecretTests(original);
    for (const file of listTextFiles(original)) readSource(original, file);
    return { original, timeLimit: location.timeLimit ?? (isDerived && timed ? timed.limits.timeSeconds : null) };
  } catch (error) {
    const message = copyPaths
      .flatMap((path) => [path, displayPath(path)])
      .reduce((text, path) => text.replaceAll(path, () => name), errorMessage(error));
    throw new UsageError(message);
  }
}
