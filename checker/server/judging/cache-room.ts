import { MIB } from '../../base/limits.js';
import { tryStat } from '../../base/paths.js';
import { cacheFolder } from '../../cache/cache.js';
import { evict } from '../../cache/budget.js';
import { measureDisk } from '../../cache/disk.js';

const LEAST_FREE_BYTES = 64 * MIB;

/** Throws if eviction can't free enough of the disk. Submissions then wait, where judging them would give JE. */
export function requireRoom(): void {
  const path = cacheFolder();
  const hasRoom = (): boolean => measureDisk(path).freeBytes >= LEAST_FREE_BYTES;
  if (!tryStat(path) || hasRoom()) return;
  evict(path, LEAST_FREE_BYTES);
  if (!hasRoom()) throw new Error(`the disk of ${path} has less than ${LEAST_FREE_BYTES / MIB} MiB free`);
}
