import { readdirSync } from 'node:fs';
import { MOST } from '../bounds.js';
import { UsageError } from '../errors.js';
import { isWithin, reading, realPathOf, shown } from '../paths.js';

/** Refuses a package that links to anything outside itself, since that would be read as its own, or whose files have no end. */
export function requireContained(folder: string): void {
  const home = realPathOf(folder) ?? folder;
  let files = 0;
  const visit = (parent: string, depth: number): void => {
    const entries = reading(parent, () => readdirSync(parent, { withFileTypes: true }));
    if ((files += entries.length) > MOST.packageFiles || depth > MOST.folderDepth) {
      throw new UsageError(
        `${shown(parent)}: past the limit of ${MOST.packageFiles} files or ${MOST.folderDepth} nested folders`,
      );
    }
    for (const entry of entries) {
      const path = `${parent}/${entry.name}`;
      if (entry.isDirectory()) visit(path, depth + 1);
      else if (entry.isFIFO() || entry.isCharacterDevice() || entry.isBlockDevice())
        throw new UsageError(`${shown(path)}: not a file`);
      else if (entry.isSymbolicLink() && !isWithin(home, realPathOf(path) ?? home))
        throw new UsageError(`${shown(path)}: a link that leads out of the package. Put a copy of its target there.`);
    }
  };
  visit(folder, 0);
}
