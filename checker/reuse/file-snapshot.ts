import { tryStat } from '../base/paths.js';
import { openTestFile } from '../base/test-file.js';
import type { Cache } from '../cache/cache.js';
import { digestFile } from '../cache/file-digest.js';

function readStamp(path: string): string {
  const status = tryStat(path);
  return status?.isFile() ? [status.ino, status.size, status.mtimeMs, status.ctimeMs].join() : '';
}

/** Hashes each file once, and can tell later whether any of them has been written since. */
export class FileSnapshot {
  readonly #files = new Map<string, { readonly stamp: string; readonly hash: string }>();

  constructor(private readonly cache: Cache) {}

  digest(path: string): string {
    let file = this.#files.get(path);
    if (!file) {
      const stamp = readStamp(path);
      // This refuses what is no test, such as a pipe, before it is hashed.
      if (stamp === '') openTestFile(path);
      file = { stamp, hash: digestFile(this.cache, path) };
      this.#files.set(path, file);
    }
    return file.hash;
  }

  isCurrent(): boolean {
    return [...this.#files].every(([path, { stamp }]) => readStamp(path) === stamp);
  }
}
