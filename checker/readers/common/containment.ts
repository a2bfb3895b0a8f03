import { readdirSync } from 'node:fs';
import { MAX } from '../../base/limits.js';
import { UsageError } from '../../base/errors.js';
import { isWithin, withFileErrors, tryRealPath, displayPath } from '../../base/paths.js';

/** Refuses a package that links to anything outside itself, which would be read as its own, or that has too many files. */
export function requireContained(folder: string): void {
  const home = tryRealPath(folder) ?? folder;
  let files = 0;
  const visit = (parent: string, depth: number): void => {
    const entries = withFileErrors(parent, () => readdirSync(parent, { withFileTypes: true }));
    if ((files += entries.length) > MAX.packageFiles || depth > MAX.folderDepth) {
      throw new UsageError(
        `${displayPath(parent)}: past the limit of ${MAX.packageFiles} files or ${MAX.folderDepth} nested folders`,
      );
    }
    for (const entry of entries) {
      const path = `${parent}/${entry.name}`;
      if (entry.isDirectory()) visit(path, depth + 1);
      else if (entry.isFIFO() || entry.isCharacterDevice() || entry.isBlockDevice())
        throw new UsageError(`${displayPath(path)}: not a file`);
      else if (entry.isSymbolicLink() && !isWithin(home, tryRealPath(path) ?? home))
        throw new UsageError(
          `${displayPath(path)}: a link that leads out of the package. Put a copy of its target there.`,
        );
    }
  };
  visit(folder, 0);
}
