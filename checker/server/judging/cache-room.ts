import { MIB } from '../../bounds.js';
import { statusOf } from '../../paths.js';
import { cacheFolder } from '../../program/cache.js';
import { evict } from '../../program/cache/budget.js';
import { measureDisk } from '../../program/cache/disk.js';

const LEAST_FREE_BYTES = 64 * MIB;

/** Throws if eviction can't free enough of the disk. Submissions then wait, where judging them would give JE. */
export function requireRoom(): void {
  const path = cacheFolder();
  const hasRoom = (): boolean => measureDisk(path).freeBytes >= LEAST_FREE_BYTES;
  if (!statusOf(path) || hasRoom()) return;
  evict(path, LEAST_FREE_BYTES);
  if (!hasRoom()) throw new Error(`the disk of ${path} has less than ${LEAST_FREE_BYTES / MIB} MiB free`);
}
