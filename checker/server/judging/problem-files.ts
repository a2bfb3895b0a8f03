import { join } from 'node:path';
import { UsageError } from '../../base/errors.js';
import { unpackArchive } from '../../readers/archive.js';
import { isTypeScript } from '../../readers/grundy/folder.js';
import type { Problem } from '../../problem/problem.js';
import type { ProblemLocation } from './request.js';

/** The path to load the problem from. A packed folder is unpacked into the cache, unless it is there. */
export async function locateProblem({ path, packedFolder }: ProblemLocation): Promise<string> {
  return packedFolder === undefined ? path : join(await unpackArchive(path), packedFolder);
}

/** The TypeScript that judging loads. What it imports from outside the problem's folder is not in a copy. */
export function listModules({ isForeign, format, reference, check, generators }: Problem): string[] {
  const paths = [format, reference, 'path' in check ? check.path : undefined, ...generators.map(({ path }) => path)];
  return isForeign ? [] : paths.filter((path) => path !== undefined).filter((path) => isTypeScript(path));
}

/** Without them, every submission would be JE. */
export function requireSecretTests({ incomplete }: Problem): void {
  if (incomplete !== undefined) throw new UsageError(incomplete);
}
