import { type FSWatcher, watch } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { tryRealPath, tryStat } from '../base/paths.js';

/** An editor's save is several events, and the file may be missing or half written between them. */
const SETTLE_MS = 60;

/** Notices when files are saved. It watches their folders, since a save by rename replaces the file itself. */
export class FileWatcher {
  readonly #files = new Set<string>();
  readonly #watchers = new Map<string, FSWatcher>();
  #timer: NodeJS.Timeout | undefined;

  constructor(private readonly onSave: () => void) {}

  add(paths: readonly string[]): void {
    for (const file of paths.flatMap((path) => [resolve(path), tryRealPath(path) ?? []].flat())) {
      const folder = dirname(file);
      this.#files.add(file);
      if (!this.#watchers.has(folder) && tryStat(folder)) this.#watchers.set(folder, this.#watch(folder));
    }
  }

  close(): void {
    clearTimeout(this.#timer);
    for (const watcher of this.#watchers.values()) watcher.close();
  }

  #watch(folder: string): FSWatcher {
    return watch(folder, (_, name) => {
      if (!this.#files.has(join(folder, name ?? ''))) return;
      clearTimeout(this.#timer);
      this.#timer = setTimeout(this.onSave, SETTLE_MS);
    });
  }
}
