import { join } from 'node:path';
import { UsageError } from '../../base/errors.js';
import { unpackArchive } from '../../readers/archive.js';
import { isTypeScript } from '../../readers/grundy/folder.js';
import type { Problem } from '../../problem/problem.js';
import type { ProblemLocation } from './request.js';

/** Returns the path to load the problem from, unpacking a zipped folder into the cache if necessary. */
export async function locateProblem({ path, packedFolder }: ProblemLocation): Promise<string> {
  return packedFolder === undefined ? path : join(await unpackArchive(path), packedFolder);
}

/** The TypeScript modules that judging loads. Files they import from outside the problem's folder are not copied. */
export function listModules({ isForeign, format, reference, check, generators }: Problem): string[] {
  const paths = [format, reference, 'path' in check ? check.path : undefined, ...generators.map(({ path }) => path)];
  return isForeign ? [] : paths.filter((path) => path !== undefined).filter((path) => isTypeScript(path));
}

/** Throws if the problem is incomplete, since every submission would get JE. */
export function requireSecretTests({ incomplete }: Problem): void {
  if (incomplete !== undefined) throw new UsageError(incomplete);
}
