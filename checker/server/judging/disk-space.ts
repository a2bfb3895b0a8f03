import { MIB } from '../../base/limits.js';
import { tryStat } from '../../base/paths.js';
import { cacheFolder } from '../../cache/cache.js';
import { evict } from '../../cache/budget.js';
import { measureDisk } from '../../cache/disk.js';

const MIN_FREE_BYTES = 64 * MIB;

/** Throws if eviction can't free enough of the disk. Submissions then wait, where judging them would give JE. */
export function requireFreeSpace(): void {
  const path = cacheFolder();
  const hasSpace = (): boolean => measureDisk(path).freeBytes >= MIN_FREE_BYTES;
  if (!tryStat(path) || hasSpace()) return;
  evict(path, MIN_FREE_BYTES);
  if (!hasSpace()) throw new Error(`the disk of ${path} has less than ${MIN_FREE_BYTES / MIB} MiB free`);
}
