/** Keeps the cache within its budget, and its disk from filling, by evicting the entries that were used longest ago. */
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
/** Eviction goes this far below the budget, so that the next entries need none. */
const LOW_WATER = 0.8;

/**
 * The ledger gains a byte for each so many that are published. Its length then tells the cache's size by one `stat`,
 * and judges add to it without a lock. Each eviction corrects it.
 */
const LEDGER_UNIT_BYTES = 16 * KIB;

/** A key, or a file that is named after one. */
const ENTRY_NAME = /^[\da-f]{32,64}(?:\.\w+)?$/;
const WITHDRAWN_NAME = `${MANIFEST_NAME}.withdrawn`;

interface Entry {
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
function attempt(change: () => void): void {
  try {
    change();
  } catch (error) {
    if (systemErrorCode(error) === undefined) throw error;
  }
}

function ledgerOf(cachePath: string): string {
  return join(cachePath, 'ledger', 'size');
}

/** At least the cache's size in bytes, and Infinity until an eviction has measured it. */
export function readLedger(cachePath: string): number {
  return LEDGER_UNIT_BYTES * (tryStat(ledgerOf(cachePath))?.size || Infinity);
}

export function addToLedger(cachePath: string, bytes: number): void {
  if (readLedger(cachePath) === Infinity) return;
  attempt(() => appendFileSync(ledgerOf(cachePath), Buffer.alloc(Math.ceil(bytes / LEDGER_UNIT_BYTES))));
}

function resetLedger(cachePath: string, bytes: number): void {
  const ledger = ledgerOf(cachePath);
  attempt(() => {
    mkdirSync(dirname(ledger), { recursive: true });
    writeFileSync(ledger, '', { flag: 'a' });
    truncateSync(ledger, 1 + Math.floor(bytes / LEDGER_UNIT_BYTES));
  });
}

/** GRUNDY_CACHE may name a folder that holds other things. One with no manifest in any entry is not Grundy's. */
function listEntries(cachePath: string): Entry[] {
  return listNames(cachePath).flatMap((kind) => {
    const folder = join(cachePath, kind);
    const keys = listNames(folder).filter((name) => ENTRY_NAME.test(name));
    if (!keys.some((key) => existsSync(join(folder, key, MANIFEST_NAME)))) return [];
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
 * the judge finds no entry, or its lease is seen here. Gives the bytes that were freed.
 */
function removeUnleased(cachePath: string, entries: readonly Entry[]): number {
  for (const { path } of entries) attempt(() => renameSync(join(path, MANIFEST_NAME), join(path, WITHDRAWN_NAME)));
  const leases = readLeases(cachePath);
  for (const { path, leaseName } of entries) {
    if (leases.has(leaseName)) attempt(() => renameSync(join(path, WITHDRAWN_NAME), join(path, MANIFEST_NAME)));
    else attempt(() => renameSync(path, evictedPathOf(path)));
  }
  const removed = entries.filter(({ leaseName }) => !leases.has(leaseName));
  for (const { path } of removed) discard(evictedPathOf(path));
  return removed.reduce((sum, { bytes }) => sum + bytes, 0);
}

/** Evicts what is not in use until the budget is kept and the disk has `freeBytes` free. Gives the bytes that are left. */
export function evict(cachePath: string, freeBytes: number): number {
  const entries = listEntries(cachePath).sort((a, b) => a.usedAt - b.usedAt);
  const leases = readLeases(cachePath);
  const total = entries.reduce((sum, { bytes }) => sum + bytes, 0);
  const budget = computeBudget(cachePath);
  let excess = Math.max(total - LOW_WATER * budget, freeBytes - measureDisk(cachePath).freeBytes);
  const victims: Entry[] = [];
  for (const entry of entries) {
    if (!(excess > 0) || leases.has(entry.leaseName)) continue;
    victims.push(entry);
    excess -= entry.bytes;
  }
  const left = total - removeUnleased(cachePath, victims);
  resetLedger(cachePath, left);
  return left;
}
