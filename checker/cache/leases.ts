/**
 * A lease keeps an entry from being evicted. It is an empty file in a folder of the process that holds it, so every
 * judge that shares the cache sees it, and it ends with that process.
 */
import { randomUUID } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { discard, listNames, nameProcess, sweepAbandoned } from '../base/scratch.js';

const FOLDER_NAME = 'leases';

/** How many holders each of this process's lease files has. */
const holders = new Map<string, number>();
const ownFolders = new Set<string>();
let ownName: string | undefined;

export function leaseNameOf(kind: string, key: string): string {
  return `${kind}.${key}`;
}

function ownFolderIn(cachePath: string): string {
  if (ownName === undefined) {
    ownName = `${nameProcess()}-${randomUUID()}`;
    process.once('exit', dropAllLeases);
  }
  const folder = join(cachePath, FOLDER_NAME, ownName);
  if (!ownFolders.has(folder)) sweepAbandoned(dirname(folder));
  ownFolders.add(folder);
  return folder;
}

/** Gives the function that ends the lease. */
export function takeLease(cachePath: string, kind: string, key: string): () => void {
  const path = join(ownFolderIn(cachePath), leaseNameOf(kind, key));
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, '');
  holders.set(path, (holders.get(path) ?? 0) + 1);
  return () => {
    const left = (holders.get(path) ?? 0) - 1;
    if (left > 0) holders.set(path, left);
    else if (holders.delete(path)) discard(path);
  };
}

/** For a long-lived process, at a moment when it uses nothing in the cache. */
export function dropAllLeases(): void {
  holders.clear();
  ownFolders.forEach(discard);
}

/** The names of the leases that running processes hold. */
export function readLeases(cachePath: string): Set<string> {
  const parent = join(cachePath, FOLDER_NAME);
  sweepAbandoned(parent);
  return new Set(listNames(parent).flatMap((owner) => listNames(join(parent, owner))));
}
