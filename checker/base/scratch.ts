import { lstatSync, mkdirSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import type { Content } from './content.js';
import { isWithin, tryRealPath, tryStat } from './paths.js';

const DAY_MS = 24 * 60 * 60 * 1000;

export function discard(path: string): void {
  try {
    rmSync(path, { recursive: true, force: true });
  } catch {
    // A run can nest folders too deeply for Node to remove; the supervisor removes those when it ends.
  }
}

/** Identifies the host and the PID namespace: containers can share a cache, and a pid is valid only in its own. */
function machineName(): string {
  return `${hostname().replaceAll(/\W/g, '_')}_${tryStat('/proc/self/ns/pid')?.ino ?? 0}`;
}

function isAbandoned(path: string, name: string): boolean {
  const [machine, pid] = name.split('-');
  if (machine === machineName() && tryRealPath('/proc/self')) return tryStat(`/proc/${pid ?? ''}`) === undefined;
  return Date.now() - (lstatSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0) > DAY_MS;
}

/** The prefix for folders that `sweepAbandoned` removes once this process has ended. */
export function nameProcess(): string {
  return `${machineName()}-${process.pid}`;
}

/** The names in a folder, or none if it can't be read. */
export function listNames(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    return [];
  }
}

/** Removes the folders of processes that were killed before they could do so. */
export function sweepAbandoned(parent: string): void {
  for (const name of listNames(parent)) {
    if (/^\w+_\d+-\d+-/.test(name) && isAbandoned(join(parent, name), name)) discard(join(parent, name));
  }
}

/** A workspace's temporary files. They are inside the cache folder, so finished work is cached by a rename. */
export class Scratch {
  readonly path: string;
  #pathCount = 0;

  constructor(cacheFolder: string) {
    const parent = join(cacheFolder, 'scratch');
    mkdirSync(parent, { recursive: true });
    sweepAbandoned(parent);
    this.path = mkdtempSync(join(parent, `${nameProcess()}-`));
  }

  /** A new, unused path. */
  name(purpose: string): string {
    return join(this.path, `${purpose}-${++this.#pathCount}`);
  }

  /** Removes those of the contents that are scratch files, so that disk use does not grow with the tests. */
  release(...contents: Content[]): void {
    for (const content of contents)
      if (!Buffer.isBuffer(content) && isWithin(this.path, content.path)) discard(content.path);
  }

  folder(purpose: string): string {
    const path = this.name(purpose);
    mkdirSync(path);
    return path;
  }
}
