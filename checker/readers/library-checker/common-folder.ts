import { dirname, join } from 'node:path';
import { tryRealPath, tryStat } from '../../base/paths.js';
import { TESTLIB_HEADER } from '../common/testlib.js';

/** A problem lies in CATEGORY/NAME below the top of its repository. */
const USUAL_DEPTH = 2;

/** The folders called common that may be the repository's, the nearest first. */
function listCandidates(folder: string, depth = 0): string[] {
  const common = join(folder, 'common');
  const mayBeTop = depth <= USUAL_DEPTH || tryStat(join(folder, 'generate.py')) !== undefined;
  // A link could lead to any folder, whose files would then be taken for the problem's.
  const own = mayBeTop && tryRealPath(common) === common && tryStat(common)?.isDirectory() ? [common] : [];
  return folder === dirname(folder) ? own : [...own, ...listCandidates(dirname(folder), depth + 1)];
}

/** The real path of the repository's common/ folder of headers. A problem that was taken out of it may hold a copy. */
export function findCommonFolder(problemFolder: string): string | undefined {
  const candidates = listCandidates(tryRealPath(problemFolder) ?? problemFolder);
  return candidates.find((common) => tryStat(join(common, TESTLIB_HEADER))) ?? candidates[0];
}
