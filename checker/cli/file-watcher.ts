import { type FSWatcher, watch } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { isIgnoredName } from '../base/listing.js';
import { extensionOf, tryRealPath, tryStat, withFileErrors } from '../base/paths.js';

/** An editor's save is several events, and the file may be missing or half written between them. */
const SETTLE_MS = 60;

/** Notices when files are saved. It watches their folders, since a save by rename replaces the file itself. */
export class FileWatcher {
  readonly #files = new Set<string>();
  /** For the folders in which new files count too, the extensions of those files. */
  readonly #extensions = new Map<string, readonly string[]>();
  readonly #watchers = new Map<string, FSWatcher>();
  #timer: NodeJS.Timeout | undefined;
  #isClosed = false;

  constructor(private readonly onSave: () => void) {}

  add(paths: readonly string[]): void {
    for (const path of paths) {
      for (const file of [resolve(path), tryRealPath(path) ?? []].flat()) {
        this.#files.add(file);
        this.#watch(dirname(file));
      }
    }
  }

  /** Also notices in these folders a new subfolder, and any file with one of the extensions. */
  addFolders(folders: readonly string[], extensions: readonly string[]): void {
    for (const folder of folders.map((path) => resolve(path))) {
      this.#extensions.set(folder, extensions);
      this.#watch(folder);
    }
  }

  close(): void {
    this.#isClosed = true;
    clearTimeout(this.#timer);
    for (const watcher of this.#watchers.values()) watcher.close();
  }

  #matters(folder: string, name: string): boolean {
    const path = join(folder, name);
    if (this.#files.has(path)) return true;
    const extensions = this.#extensions.get(folder);
    if (!extensions || isIgnoredName(name)) return false;
    return extensions.includes(extensionOf(name)) || this.#extensions.has(path) !== isFolder(path);
  }

  #watch(folder: string): void {
    if (this.#isClosed || this.#watchers.has(folder) || !isFolder(folder)) return;
    const onChange = (type: string, name: string | null): void => {
      // An event that bears the folder's own name may mean that it was removed, and a new one needs a new watcher.
      const mayBeGone = type === 'rename' && name === basename(folder) && !tryStat(join(folder, name));
      if (mayBeGone) {
        this.#watchers.get(folder)?.close();
        this.#watchers.delete(folder);
        this.#extensions.delete(folder);
      }
      if (!mayBeGone && !this.#matters(folder, name ?? '')) return;
      clearTimeout(this.#timer);
      this.#timer = setTimeout(this.onSave, SETTLE_MS);
    };
    const watcher = withFileErrors(folder, () => watch(folder, onChange));
    this.#watchers.set(folder, watcher);
  }
}

function isFolder(path: string): boolean {
  return tryStat(path)?.isDirectory() === true;
}
