import { errorMessage, UsageError } from '../../base/errors.js';
import { displayPath } from '../../base/paths.js';
import type { Problem } from '../../problem/problem.js';
import { applyOverrides } from '../../readers/overrides.js';
import type { SandboxSettings } from '../judging/execute.js';
import { JudgeProcess } from '../judging/judge-process.js';
import { listModules, loadCopy, locateProblem, requireSecretTests } from '../judging/problem-files.js';
import type { ProblemLocation } from '../judging/request.js';
import type { ProblemSource } from '../store/problems.js';
import { listTextFiles, readSource } from './texts.js';

async function loadInChildProcess(path: string, sandbox: SandboxSettings): Promise<Problem> {
  const reader = new JudgeProcess(sandbox);
  try {
    return await reader.run('load', path);
  } finally {
    await reader.close();
  }
}

/**
 * Loads a new copy, and throws a `UsageError` that refers to it as `name` if it cannot be served. A missing time limit
 * is derived once, here, so that the server and all workers use the same one.
 */
export async function validateCopy(
  location: ProblemLocation,
  source: ProblemSource,
  name: string,
  sandbox: SandboxSettings,
): Promise<{ problem: Problem; timeLimit: number | null }> {
  const copyPaths = [location.path];
  try {
    const path = await locateProblem(location);
    copyPaths.push(path);
    const loaded = source === 'upload' ? undefined : await loadCopy(location);
    const hasOwnTimeLimit = loaded !== undefined && !loaded.timing?.isDerived;
    const isReady = hasOwnTimeLimit && (source === 'catalogue' || listModules(loaded).length === 0);
    const problem = isReady ? loaded : applyOverrides(await loadInChildProcess(path, sandbox), location);
    copyPaths.push(problem.folder);
    requireSecretTests(problem);
    for (const file of listTextFiles(problem)) readSource(problem, file);
    return { problem, timeLimit: location.timeLimit ?? (hasOwnTimeLimit ? null : problem.limits.timeSeconds) };
  } catch (error) {
    const message = copyPaths
      .flatMap((path) => [path, displayPath(path)])
      .reduce((text, path) => text.replaceAll(path, () => name), errorMessage(error));
    throw new UsageError(message);
  }
}
