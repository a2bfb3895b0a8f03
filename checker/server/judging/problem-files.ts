import { join } from 'node:path';
import { UsageError } from '../../base/errors.js';
import { listJudgingCode, type Problem } from '../../problem/problem.js';
import { unpackArchive } from '../../readers/archive.js';
import { loadProblem } from '../../readers/load.js';
import { applyOverrides } from '../../readers/overrides.js';
import type { ProblemLocation } from './request.js';

/** Returns the path to load the problem from, unpacking a zipped folder into the cache if necessary. */
export async function locateProblem({ path, packedFolder }: ProblemLocation): Promise<string> {
  return packedFolder === undefined ? path : join(await unpackArchive(path), packedFolder);
}

export async function loadCopy(location: ProblemLocation): Promise<Problem> {
  return applyOverrides(await loadProblem(await locateProblem(location)), location);
}

/** The TypeScript modules that judging loads. Files they import from outside the problem's folder are not copied. */
export function listModules(problem: Problem): string[] {
  const code = [problem.reference, ...listJudgingCode(problem), ...problem.tests.generators];
  return [problem.modules.format ?? [], code.flatMap((file) => (file?.kind === 'module' ? file.path : []))].flat();
}

/** Throws if the problem is incomplete, since every submission would get JE. */
export function requireSecretTests({ tests: { incomplete } }: Problem): void {
  if (incomplete !== undefined) throw new UsageError(incomplete);
}
