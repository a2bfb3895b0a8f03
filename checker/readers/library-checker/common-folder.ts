import { dirname, join } from 'node:path';
import { tryRealPath, tryStat } from '../../base/paths.js';

/** A problem lies in CATEGORY/NAME below the top of its repository. */
const USUAL_DEPTH = 2;

/** The real path of the repository's common/ folder of headers. A problem that was taken out of it may hold a copy. */
export function findCommonFolder(problemFolder: string): string | undefined {
  for (let folder = tryRealPath(problemFolder) ?? problemFolder, depth = 0; ; folder = dirname(folder), depth++) {
    const common = join(folder, 'common');
    const mayBeTop = depth <= USUAL_DEPTH || tryStat(join(folder, 'generate.py')) !== undefined;
    // A link could lead to any folder, whose files would then be taken for the problem's.
    if (mayBeTop && tryRealPath(common) === common && tryStat(common)?.isDirectory()) return common;
    if (folder === dirname(folder)) return undefined;
  }
}
