import { readdirSync, renameSync, statfsSync } from 'node:fs';
import { MIB } from '../../bounds.js';
import { statusOf } from '../../paths.js';
import { type Cache, cacheFolder } from '../../program/cache.js';
import { discard } from '../../scratch.js';
import { HOUR } from '../time.js';

const KEPT_BUILDS = 200;
const LEAST_FREE_BYTES = 64 * MIB;

/** Every submission leaves a build of a megabyte or two. This removes those that have long been unused. */
export function sweepBuilds(cache: Cache): void {
  const folder = cache.pathOf('builds', '');
  const builds = (statusOf(folder) ? readdirSync(folder) : [])
    .map((key) => cache.pathOf('builds', key))
    .map((path) => ({ path, usedAt: statusOf(path)?.mtimeMs ?? Infinity }))
    .sort((a, b) => b.usedAt - a.usedAt);
  for (const { path } of builds.slice(KEPT_BUILDS).filter(({ usedAt }) => usedAt < Date.now() - HOUR)) {
    // Moved first, so that no entry is ever seen half removed.
    const doomed = cache.scratch.name('old');
    try {
      renameSync(path, doomed);
    } catch {
      continue; // Another process has swept it.
    }
    discard(doomed);
  }
}

/** A compiler that runs out of disk would give CE, so nothing is judged without room. */
export function requireRoom(): void {
  if (!statusOf(cacheFolder())) return;
  const { bavail, bsize } = statfsSync(cacheFolder());
  if (bavail * bsize < LEAST_FREE_BYTES)
    throw new Error(`the disk of ${cacheFolder()} has less than ${LEAST_FREE_BYTES / MIB} MiB free`);
}
