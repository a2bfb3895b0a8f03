import { join } from 'node:path';
import { UsageError } from '../../base/errors.js';
import { PLAIN_CHECK, STREAMS } from '../../problem/check.js';
import { DEFAULT_LIMITS } from '../../problem/limits.js';
import { EMPTY_PARTS, listJudgingCode, type Problem } from '../../problem/problem.js';
import { unpackArchive } from '../../readers/archive.js';
import { loadProblem } from '../../readers/load.js';
import { applyEdits, type Layers, loadEditLayer } from './edits.js';
import type { ProblemLocation } from './request.js';

/** Returns the path to load the problem from, unpacking a zipped folder into the cache if necessary. */
export async function locateProblem({ path, packedFolder }: ProblemLocation): Promise<string> {
  return packedFolder === undefined ? path : join(await unpackArchive(path), packedFolder);
}

function createBlankProblem(folder: string): Problem {
  return {
    ...EMPTY_PARTS,
    id: '',
    folder,
    origin: { format: 'plain', isTrusted: false },
    io: STREAMS,
    check: PLAIN_CHECK,
    limits: DEFAULT_LIMITS,
    tests: { stored: [], scripted: [], generators: [], incomplete: 'the problem has no tests yet' },
    statements: { files: { statement: [], solution: [] } },
  };
}

export async function loadLayers(location: ProblemLocation): Promise<Layers> {
  const layer = await loadEditLayer(location.edits);
  if (location.isBlank && layer) return { original: createBlankProblem(layer.folder), layer };
  return { original: await loadProblem(await locateProblem(location)), layer };
}

/** Loads a copy with its edits. */
export async function loadCopy(location: ProblemLocation): Promise<Problem> {
  return applyEdits(await loadLayers(location), location.timeLimit);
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
