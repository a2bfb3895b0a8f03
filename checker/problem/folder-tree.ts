import { MOST } from '../bounds.js';
import { UsageError } from '../errors.js';
import { entriesOf, type Entry } from '../listing.js';
import { shown } from '../paths.js';

export const TEST_FILE = /.\.(?:in|out|ans)$/i;

/** One folder of a tree, listed. */
export interface Listing {
  readonly path: string;
  /** Its path below the top of the tree with a slash after it, or empty for the top. */
  readonly prefix: string;
  readonly entries: readonly Entry[];
  /** The entries that are not named as tests. They are few, however many tests there are. */
  readonly others: readonly Entry[];
}

/** The folder and all below it, each before its subfolders. One that `enters` declines is left out with its contents. */
export function listTree(top: string | undefined, enters: (listing: Listing) => boolean = () => true): Listing[] {
  const listings: Listing[] = [];
  const visit = (path: string, prefix: string): void => {
    if (prefix.split('/').length > MOST.folderDepth || listings.length >= MOST.tests) {
      throw new UsageError(
        `${shown(path)}: past the limit of ${MOST.folderDepth} nested folders, or ${MOST.tests} in all`,
      );
    }
    const entries = entriesOf(path);
    const others = entries.filter(({ name, isFolder }) => isFolder || !TEST_FILE.test(name));
    const listing = { path, prefix, entries, others };
    if (!enters(listing)) return;
    listings.push(listing);
    for (const entry of others) if (entry.isFolder) visit(entry.path, `${prefix}${entry.name}/`);
  };
  if (top !== undefined) visit(top, '');
  return listings;
}
