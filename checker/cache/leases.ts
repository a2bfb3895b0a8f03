/**
 * A lease keeps an entry from being evicted. It is an empty file in a folder of the process that holds it, so every
 * judge that shares the cache sees it, and it ends with that process.
 */
import { randomUUID } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { discard, listNames, nameProcess, sweepAbandoned } from '../base/scratch.js';

const FOLDER_NAME = 'leases';

/** The reference count of each of this process's lease files. */
const referenceCounts = new Map<string, number>();
const ownFolders = new Set<string>();
let ownName: string | undefined;

export function leaseNameOf(kind: string, key: string): string {
  return `${kind}.${key}`;
}

function prepareOwnFolder(cachePath: string): string {
  if (ownName === undefined) {
    ownName = `${nameProcess()}-${randomUUID()}`;
    process.once('exit', dropAllLeases);
  }
  const folder = join(cachePath, FOLDER_NAME, ownName);
  if (!ownFolders.has(folder)) sweepAbandoned(dirname(folder));
  ownFolders.add(folder);
  return folder;
}

/** Returns the function that releases the lease. */
export function takeLease(cachePath: string, kind: string, key: string): () => void {
  const path = join(prepareOwnFolder(cachePath), leaseNameOf(kind, key));
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, '');
  referenceCounts.set(path, (referenceCounts.get(path) ?? 0) + 1);
  return () => {
    const left = (referenceCounts.get(path) ?? 0) - 1;
    if (left > 0) referenceCounts.set(path, left);
    else if (referenceCounts.delete(path)) discard(path);
  };
}

/** For a long-lived process, at a moment when it uses nothing in the cache. */
export function dropAllLeases(): void {
  referenceCounts.clear();
  ownFolders.forEach(discard);
}

/** The names of the leases that running processes hold. */
export function readLeases(cachePath: string): Set<string> {
  const parent = join(cachePath, FOLDER_NAME);
  sweepAbandoned(parent);
  return new Set(listNames(parent).flatMap((owner) => listNames(join(parent, owner))));
}
