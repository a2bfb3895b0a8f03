/** Evicts the least recently used entries, to keep the cache within its budget and its disk from filling. */
import { appendFileSync, existsSync, lstatSync, mkdirSync, renameSync, truncateSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { KIB, MIB } from '../base/limits.js';
import { systemErrorCode, UsageError } from '../base/errors.js';
import { tryStat } from '../base/paths.js';
import { discard, listNames } from '../base/scratch.js';
import { measureDisk } from './disk.js';
import { leaseNameOf, readLeases } from './leases.js';
import { MANIFEST_NAME, measure } from './manifest.js';

const DEFAULT_BYTES = 8192 * MIB;
const DEFAULT_SHARE_OF_DISK = 0.25;
const RESERVE_BYTES = 256 * MIB;
/** Eviction shrinks the cache to this share of the budget, so that the next few entries need none. */
const LOW_WATER = 0.8;

/**
 * The ledger file grows by one byte for every this many bytes published. One `stat` then gives the cache's size, and
 * judges can append to it without a lock. Each eviction corrects it.
 */
const LEDGER_UNIT_BYTES = 16 * KIB;

/** A key, or a file that is named after one. */
const ENTRY_NAME = /^[\da-f]{32,64}(?:\.\w+)?$/;
const WITHDRAWN_NAME = `${MANIFEST_NAME}.withdrawn`;

/** The results of `verify` are plain files, and there may be many. So they are evicted, as entries are. */
export const VERIFIED_KIND = 'verified';

interface CacheEntry {
  readonly path: string;
  readonly leaseName: string;
  readonly bytes: number;
  readonly usedAt: number;
}

export function computeBudget(cachePath: string): number {
  const { GRUNDY_CACHE_MIB: setting } = process.env;
  if (!setting) return Math.min(DEFAULT_BYTES, Math.floor(DEFAULT_SHARE_OF_DISK * measureDisk(cachePath).totalBytes));
  if (!/^[1-9]\d*$/.test(setting))
    throw new UsageError(`GRUNDY_CACHE_MIB must be a whole number of MiB above 0, not "${setting}"`);
  return Number(setting) * MIB;
}

/** The free space that eviction keeps on the disk, for compilers and runs. */
export function computeReserve(cachePath: string): number {
  return Math.min(RESERVE_BYTES, measureDisk(cachePath).totalBytes / 2);
}

/** Another judge may be evicting too, and a full disk refuses even small writes. Neither must stop this one. */
function ignoreSystemErrors(change: () => void): void {
  try {
    change();
  } catch (error) {
    if (systemErrorCode(error) === undefined) throw error;
  }
}

function ledgerPathOf(cachePath: string): string {
  return join(cachePath, 'ledger', 'size');
}

/** An upper bound on the cache's size in bytes, or Infinity until an eviction has measured it. */
export function readLedger(cachePath: string): number {
  return LEDGER_UNIT_BYTES * (tryStat(ledgerPathOf(cachePath))?.size || Infinity);
}

export function addToLedger(cachePath: string, bytes: number): void {
  if (readLedger(cachePath) === Infinity) return;
  ignoreSystemErrors(() => appendFileSync(ledgerPathOf(cachePath), Buffer.alloc(Math.ceil(bytes / LEDGER_UNIT_BYTES))));
}

function resetLedger(cachePath: string, bytes: number): void {
  const ledger = ledgerPathOf(cachePath);
  ignoreSystemErrors(() => {
    mkdirSync(dirname(ledger), { recursive: true });
    writeFileSync(ledger, '', { flag: 'a' });
    truncateSync(ledger, 1 + Math.floor(bytes / LEDGER_UNIT_BYTES));
  });
}

/** GRUNDY_CACHE may hold unrelated files, so a subfolder in which no entry has a manifest is left alone. */
function listCacheEntries(cachePath: string): CacheEntry[] {
  return listNames(cachePath).flatMap((kind) => {
    const folder = join(cachePath, kind);
    const keys = listNames(folder).filter((name) => ENTRY_NAME.test(name));
    if (kind !== VERIFIED_KIND && !keys.some((key) => existsSync(join(folder, key, MANIFEST_NAME)))) return [];
    return keys.map((key) => {
      const path = join(folder, key);
      const usedAt = lstatSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
      return { path, leaseName: leaseNameOf(kind, key), bytes: measure(path), usedAt };
    });
  });
}

/** An entry is renamed before it is deleted, so that a new one can take its place meanwhile. */
function evictedPathOf(path: string): string {
  return path.replace(/(?:\.\w+)?$/, '.evicted');
}

/**
 * A judge takes its lease and then reads the manifest. This withdraws the manifest and then reads the leases. So either
 * the judge finds no entry, or its lease is seen here. Returns the bytes freed.
 */
function removeUnleased(cachePath: string, entries: readonly CacheEntry[]): number {
  for (const { path } of entries)
    ignoreSystemErrors(() => renameSync(join(path, MANIFEST_NAME), join(path, WITHDRAWN_NAME)));
  const leases = readLeases(cachePath);
  for (const { path, leaseName } of entries) {
    if (leases.has(leaseName))
      ignoreSystemErrors(() => renameSync(join(path, WITHDRAWN_NAME), join(path, MANIFEST_NAME)));
    else ignoreSystemErrors(() => renameSync(path, evictedPathOf(path)));
  }
  const removed = entries.filter(({ leaseName }) => !leases.has(leaseName));
  for (const { path } of removed) discard(evictedPathOf(path));
  return removed.reduce((sum, { bytes }) => sum + bytes, 0);
}

/** Evicts unleased entries until the cache is within budget and `freeBytes` are free. Returns the cache's new size. */
export function evict(cachePath: string, freeBytes: number): number {
  const entries = listCacheEntries(cachePath).sort((a, b) => a.usedAt - b.usedAt);
  const leases = readLeases(cachePath);
  const total = entries.reduce((sum, { bytes }) => sum + bytes, 0);
  const budget = computeBudget(cachePath);
  let excess = Math.max(total - LOW_WATER * budget, freeBytes - measureDisk(cachePath).freeBytes);
  const victims: CacheEntry[] = [];
  for (const entry of entries) {
    if (!(excess > 0) || leases.has(entry.leaseName)) continue;
    victims.push(entry);
    excess -= entry.bytes;
  }
  const left = total - removeUnleased(cachePath, victims);
  resetLedger(cachePath, left);
  return left;
}
