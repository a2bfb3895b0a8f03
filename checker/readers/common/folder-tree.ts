import { MAX } from '../../base/limits.js';
import { UsageError } from '../../base/errors.js';
import { listEntries, type Entry } from '../../base/listing.js';
import { displayPath } from '../../base/paths.js';

const TEST_FILE = /.\.(?:in|out|ans)$/i;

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
    if (prefix.split('/').length > MAX.folderDepth || listings.length >= MAX.tests) {
      throw new UsageError(
        `${displayPath(path)}: past the limit of ${MAX.folderDepth} nested folders, or ${MAX.tests} in all`,
      );
    }
    const entries = listEntries(path);
    const others = entries.filter(({ name, isFolder }) => isFolder || !TEST_FILE.test(name));
    const listing = { path, prefix, entries, others };
    if (!enters(listing)) return;
    listings.push(listing);
    for (const entry of others) if (entry.isFolder) visit(entry.path, `${prefix}${entry.name}/`);
  };
  if (top !== undefined) visit(top, '');
  return listings;
}
