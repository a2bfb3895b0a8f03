import { MIB } from '../../base/limits.js';
import { tryStat } from '../../base/paths.js';
import { cacheFolder } from '../../cache/cache.js';
import { evict } from '../../cache/budget.js';
import { measureDisk } from '../../cache/disk.js';

const MIN_FREE_BYTES = 64 * MIB;

/**
 * Evicts cache entries if the disk is nearly full, and throws if that is not enough. Submissions then wait in the queue
 * instead of getting JE.
 */
export function requireFreeSpace(): void {
  const path = cacheFolder();
  const hasSpace = (): boolean => measureDisk(path).freeBytes >= MIN_FREE_BYTES;
  if (!tryStat(path) || hasSpace()) return;
  evict(path, MIN_FREE_BYTES);
  if (!hasSpace()) throw new Error(`the disk of ${path} has less than ${MIN_FREE_BYTES / MIB} MiB free`);
}
