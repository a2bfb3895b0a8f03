import { createHash } from 'node:crypto';
import {
  accessSync,
  constants,
  existsSync,
  mkdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { MIB } from '../base/limits.js';
import { readChunks, type Content } from '../base/content.js';
import { CancelledError, systemErrorCode, errorMessage, UsageError } from '../base/errors.js';
import { discard, Scratch } from '../base/scratch.js';
import { addToLedger, computeBudget, evict, readLedger, computeReserve, VERIFIED_KIND } from './budget.js';
import { COMPILER_DISK_BYTES, DiskFullError, isCausedByFullDisk, isNoSpaceError, measureDisk } from './disk.js';
import { takeLease } from './leases.js';
import { isIntact, sealEntry } from './manifest.js';

/** With less than this free, even a judging that adds nothing to the cache may fail. */
const MIN_FREE_BYTES = 16 * MIB;
/** While all is in use, eviction is tried again only after the cache has grown by this share. */
const GROWTH_BETWEEN_EVICTIONS = 1 / 16;

type Fill = (folder: string) => Promise<void> | void;

/** A hash of all the parts. Anything but a buffer is hashed as JSON. */
export function digest(...parts: unknown[]): string {
  const hash = createHash('sha256');
  for (const part of parts) {
    const bytes = Buffer.isBuffer(part) ? part : Buffer.from(JSON.stringify(part ?? null));
    hash.update(`${bytes.length}:`).update(bytes);
  }
  return hash.digest('hex').slice(0, 32);
}

export function digestContent(content: Content): string {
  const hash = createHash('sha256');
  for (const chunk of readChunks(content)) hash.update(chunk);
  return hash.digest('hex');
}

export function cacheFolder(): string {
  const { GRUNDY_CACHE, XDG_CACHE_HOME } = process.env;
  return resolve(GRUNDY_CACHE || join(XDG_CACHE_HOME || join(homedir(), '.cache'), 'grundy'));
}

/**
 * Folders named by the content of all they depend on. An entry appears whole or not at all, and a damaged one counts as
 * missing. An entry that was asked for is not evicted until `release`, `close` or the end of the process.
 */
export class Cache {
  readonly path: string;
  readonly scratch: Scratch;
  readonly #budget: number;
  /** By the entry's folder, a function to end each lease on it. */
  readonly #leases = new Map<string, (() => void)[]>();
  /** The entries that this process is making, by folder. */
  readonly #inProgress: Map<string, Promise<unknown>>;
  #isClosed = false;
  #hasPublished = false;
  #bytesUntilEviction = 0;

  /** With a `parent`, it shares that one's scratch folder, and has only its leases to itself. */
  constructor(private readonly parent?: Cache) {
    this.#inProgress = parent ? parent.#inProgress : new Map<string, Promise<unknown>>();
    try {
      mkdirSync(cacheFolder(), { recursive: true, mode: 0o700 });
      accessSync(cacheFolder(), constants.W_OK);
      this.path = realpathSync(cacheFolder());
      this.#budget = computeBudget(this.path);
      if (measureDisk(this.path).freeBytes < MIN_FREE_BYTES) evict(this.path, MIN_FREE_BYTES);
      this.scratch = parent?.scratch ?? new Scratch(this.path);
    } catch (error) {
      if (error instanceof UsageError) throw error;
      if (isNoSpaceError(error)) throw new DiskFullError(cacheFolder());
      throw new UsageError(
        `cannot write to the cache (${errorMessage(error)}). Set GRUNDY_CACHE to a folder of yours.`,
      );
    }
  }

  /** Where the entry lies or would lie. Only `has` tells whether it is there. */
  pathOf(kind: string, key: string): string {
    return join(this.path, kind, key);
  }

  /** Whether the entry is there and undamaged. */
  has(kind: string, key: string): boolean {
    if (this.#isClosed) throw new CancelledError('judging was ended');
    const path = this.pathOf(kind, key);
    try {
      const leases = this.#leases.get(path) ?? [];
      leases.push(takeLease(this.path, kind, key));
      this.#leases.set(path, leases);
    } catch (error) {
      throw isNoSpaceError(error) ? new DiskFullError(this.path) : error;
    }
    if (!isIntact(path)) return false;
    try {
      utimesSync(path, new Date(), new Date());
    } catch {
      // The entry is another user's, and will be evicted a little early.
    }
    return true;
  }

  /** The entry's folder, after `fill` has made it if it was missing. `fill` runs again if the disk filled up. */
  async entry(kind: string, key: string, fill: Fill): Promise<string> {
    const path = this.pathOf(kind, key);
    // If the other caller fails or is cancelled, this one makes its own attempt.
    for (let other; (other = this.#inProgress.get(path));) await Promise.allSettled([other]);
    if (this.has(kind, key)) return path;
    const making = this.#make(kind, key, fill).finally(() => this.#inProgress.delete(path));
    this.#inProgress.set(path, making);
    await making;
    return path;
  }

  /** How many builds the disk has room for at once, so that none of them can fill it for another. At least 1. */
  countRoomForBuilds(): number {
    return Math.max(1, Math.floor(measureDisk(this.path).freeBytes / COMPILER_DISK_BYTES));
  }

  /** A small value that `remember` stored beside a kind's entries. Undefined if it is missing or damaged. */
  recall(kind: string, key: string): unknown {
    try {
      return JSON.parse(readFileSync(`${this.pathOf(kind, key)}.json`, 'utf8'));
    } catch {
      return undefined;
    }
  }

  remember(kind: string, key: string, value: unknown): void {
    const draft = this.scratch.name(kind);
    const text = JSON.stringify(value);
    writeFileSync(draft, text);
    mkdirSync(this.pathOf(kind, ''), { recursive: true });
    renameSync(draft, `${this.pathOf(kind, key)}.json`);
    if (kind !== VERIFIED_KIND) return;
    addToLedger(this.path, Buffer.byteLength(text));
    this.#hasPublished = true;
  }

  /** Ends one use of the entry in this folder. */
  release(folder: string): void {
    this.#leases.get(folder)?.pop()?.();
    this.#bytesUntilEviction = 0;
  }

  /** Ends every use of an entry, and removes the scratch folder unless it is the parent's. */
  close(): void {
    this.#isClosed = true;
    if (!this.parent) discard(this.scratch.path);
    for (const leases of this.#leases.values()) for (const end of leases.splice(0)) end();
    if (this.#hasPublished && readLedger(this.path) > this.#budget && existsSync(this.path)) evict(this.path, 0);
  }

  async #make(kind: string, key: string, fill: Fill): Promise<void> {
    if (await this.#tryToMake(kind, key, fill)) return;
    evict(this.path, COMPILER_DISK_BYTES);
    if (!(await this.#tryToMake(kind, key, fill))) throw new DiskFullError(this.path);
  }

  /** False if the disk filled up. */
  async #tryToMake(kind: string, key: string, fill: Fill): Promise<boolean> {
    const draft = this.scratch.name(kind);
    try {
      this.#makeRoom();
      mkdirSync(draft);
      await fill(draft);
      const bytes = await sealEntry(draft);
      this.#publish(draft, this.pathOf(kind, key));
      addToLedger(this.path, bytes);
      this.#hasPublished = true;
      this.#bytesUntilEviction -= bytes;
    } catch (error) {
      if (error instanceof DiskFullError || !existsSync(this.path) || !isCausedByFullDisk(error, this.path))
        throw error;
      return false;
    } finally {
      discard(draft);
    }
    this.#makeRoom();
    return true;
  }

  #publish(draft: string, path: string): void {
    mkdirSync(dirname(path), { recursive: true });
    // An intact entry here is one that another judge made meanwhile, and may be using.
    while (!isIntact(path)) {
      try {
        renameSync(draft, path);
        return;
      } catch (error) {
        if (!['ENOTEMPTY', 'EEXIST', 'ENOTDIR'].includes(systemErrorCode(error) ?? '')) throw error;
      }
      if (!isIntact(path)) this.#removeDamaged(path);
    }
  }

  #removeDamaged(path: string): void {
    const damaged = this.scratch.name('damaged');
    try {
      renameSync(path, damaged);
    } catch (error) {
      // Another judge may have removed it first.
      if (systemErrorCode(error) !== 'ENOENT' || !existsSync(this.scratch.path)) throw error;
    }
    discard(damaged);
  }

  #makeRoom(): void {
    if (this.#bytesUntilEviction > 0) return;
    const reserve = computeReserve(this.path);
    if (readLedger(this.path) <= this.#budget && measureDisk(this.path).freeBytes >= reserve) return;
    this.#bytesUntilEviction = GROWTH_BETWEEN_EVICTIONS * evict(this.path, reserve);
  }
}

/** An entry for a reader, which has no workspace. It stays in use until the process ends. */
export async function holdCacheEntry(kind: string, key: string, fill: Fill): Promise<string> {
  const cache = new Cache();
  try {
    return await cache.entry(kind, key, fill);
  } finally {
    discard(cache.scratch.path);
  }
}
