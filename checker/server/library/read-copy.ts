import { errorMessage, UsageError } from '../../base/errors.js';
import { applyOverrides } from '../../api/judge.js';
import { displayPath } from '../../base/paths.js';
import { loadProblem } from '../../readers/load.js';
import type { Problem } from '../../problem/problem.js';
import type { Place } from '../judging/order.js';
import { listModules, locateProblem, requireSecretTests } from '../judging/place.js';
import { JudgeProcess } from '../judging/process.js';
import type { Confinement } from '../judging/work.js';
import type { Source } from '../store/problems.js';
import { listTextFiles, readSource } from './texts.js';

export async function loadCopy(place: Place): Promise<Problem> {
  return applyOverrides(await loadProblem(await locateProblem(place)), place);
}

async function readInAnotherProcess(path: string, confinement: Confinement): Promise<Problem> {
  const reader = new JudgeProcess();
  try {
    return await reader.read(path, confinement);
  } finally {
    await reader.close();
  }
}

/**
 * Reads a new copy, and throws a `UsageError` that calls it `name` if it can't be served. A time limit is derived
 * once, here, so that all who judge use the same.
 */
export async function vetCopy(
  place: Place,
  source: Source,
  name: string,
  confinement: Confinement,
): Promise<{ problem: Problem; timeLimit: number | null }> {
  const copyPaths = [place.path];
  try {
    const path = await locateProblem(place);
    copyPaths.push(path);
    const loaded = source === 'upload' ? undefined : await loadCopy(place);
    const isTimed = loaded !== undefined && !loaded.timing?.isDerived;
    const isReady = isTimed && (source === 'catalogue' || listModules(loaded).length === 0);
    const problem = isReady ? loaded : applyOverrides(await readInAnotherProcess(path, confinement), place);
    copyPaths.push(problem.folder);
    requireSecretTests(problem);
    for (const file of listTextFiles(problem)) readSource(problem, file);
    return { problem, timeLimit: place.timeLimit ?? (isTimed ? null : problem.limits.timeSeconds) };
  } catch (error) {
    const message = copyPaths
      .flatMap((path) => [path, displayPath(path)])
      .reduce((text, path) => text.replaceAll(path, () => name), errorMessage(error));
    throw new UsageError(message);
  }
}
