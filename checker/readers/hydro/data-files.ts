import { basename } from 'node:path';
import { UsageError } from '../../base/errors.js';
import { type Entry, listEntries } from '../../base/listing.js';
import { displayPath } from '../../base/paths.js';

/** A problem's test data. Hydro keeps it in one flat folder, and moves the files of subfolders up as it imports them. */
export class DataFiles {
  /** The files of the folder itself. */
  readonly top: readonly Entry[];
  /** The files of its subfolders. */
  readonly below: readonly Entry[];
  readonly #byPath = new Map<string, string>();
  readonly #byName = new Map<string, string[]>();

  constructor(readonly folder: string) {
    const entries = listEntries(folder);
    this.top = entries.filter(({ isFolder }) => !isFolder);
    this.below = entries
      .flatMap(({ path, isFolder }) => (isFolder ? listEntries(path) : []))
      .filter(({ isFolder }) => !isFolder);
    for (const { name, path } of [...this.top, ...this.below]) {
      this.#byPath.set(path.slice(folder.length + 1), path);
      this.#byName.set(name.toLowerCase(), [...(this.#byName.get(name.toLowerCase()) ?? []), path]);
    }
  }

  /** The file at this path, or else the only one of that name, in any letter case. */
  find(name: string): string | undefined {
    const exact = this.#byPath.get(name.replace(/^\.\//, ''));
    if (exact !== undefined) return exact;
    const [first, second] = this.#byName.get(basename(name).toLowerCase()) ?? [];
    if (first && second)
      throw new UsageError(`${displayPath(first)} and ${displayPath(second)} could both be "${name}"; keep one`);
    return first;
  }

  /** `configPath` is the file that names it. */
  require(name: string, configPath: string): string {
    const path = this.find(name);
    if (path === undefined) throw new UsageError(`${displayPath(configPath)}: it names ${name}, which is missing`);
    return path;
  }
}
