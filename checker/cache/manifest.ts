/** Each cache entry holds a manifest of its files, which detects any change to them after they were published. */
import { lstatSync, readdirSync, readFileSync, readlinkSync, rmSync, type Stats, writeFileSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { join } from 'node:path';
import { crc32 } from 'node:zlib';
import { KIB } from '../base/limits.js';
import { readChunks } from '../base/content.js';
import { inOrder } from '../base/in-order.js';
import { tryStat } from '../base/paths.js';

export const MANIFEST_NAME = '.grundy-manifest';

const BLOCK_BYTES = 4 * KIB;
/** File systems commit concurrent fsync calls together. */
const MAX_CONCURRENT_FLUSHES = 16;
/** A file's type, and whether its owner may read and run it. */
const MODE_BITS = 0o170500;

type FileRecord = readonly [name: string, mode: number, size: number, changedAt: number, checksum: number];

interface Manifest {
  /** What the entry takes on disk. */
  readonly bytes: number;
  readonly files: readonly FileRecord[];
}

function* walk(folder: string, prefix = ''): Generator<[string, Stats]> {
  for (const name of readdirSync(join(folder, prefix))) {
    const status = lstatSync(join(folder, prefix, name), { throwIfNoEntry: false });
    if (status) yield [prefix + name, status];
    if (status?.isDirectory()) yield* walk(folder, `${prefix}${name}/`);
  }
}

function sizeOf(status: Stats): number {
  return status.isFile() ? status.size : 0;
}

function sumBlocks(sizes: readonly number[]): number {
  return sizes.reduce((sum, size) => sum + BLOCK_BYTES * Math.max(1, Math.ceil(size / BLOCK_BYTES)), 2 * BLOCK_BYTES);
}

function computeChecksum(path: string, status: Stats): number {
  if (status.isSymbolicLink()) return crc32(readlinkSync(path));
  let sum = 0;
  if (status.isFile()) for (const chunk of readChunks({ path, length: status.size })) sum = crc32(chunk, sum);
  return sum;
}

async function flush(path: string): Promise<void> {
  const file = await open(path, 'r');
  await file.sync().finally(() => file.close());
}

function readManifest(folder: string): Manifest {
  return JSON.parse(readFileSync(join(folder, MANIFEST_NAME), 'utf8')) as Manifest;
}

/** Writes the folder's manifest, flushes all of it to disk, and returns its size in bytes. */
export async function sealEntry(folder: string): Promise<number> {
  const path = join(folder, MANIFEST_NAME);
  rmSync(path, { recursive: true, force: true });
  const files: FileRecord[] = [];
  const unflushed = [folder, path];
  for (const [name, status] of walk(folder)) {
    files.push([
      name,
      status.mode & MODE_BITS,
      sizeOf(status),
      status.ctimeMs,
      computeChecksum(join(folder, name), status),
    ]);
    if (status.isFile() || status.isDirectory()) unflushed.push(join(folder, name));
  }
  const manifest: Manifest = { bytes: sumBlocks(files.map(([, , size]) => size)), files };
  writeFileSync(path, JSON.stringify(manifest), { flag: 'wx' });
  const flushed = inOrder(unflushed, MAX_CONCURRENT_FLUSHES, flush);
  while (!(await flushed.next()).done);
  return manifest.bytes;
}

/** Any write updates a file's ctime, so the checksum is computed only for files written or copied since. */
function isUnchanged(folder: string, [name, mode, size, changedAt, checksum]: FileRecord): boolean {
  const path = join(folder, name);
  const status = lstatSync(path);
  if ((status.mode & MODE_BITS) !== mode || sizeOf(status) !== size) return false;
  return status.ctimeMs === changedAt || computeChecksum(path, status) === checksum;
}

export function isIntact(folder: string): boolean {
  try {
    return readManifest(folder).files.every((file) => isUnchanged(folder, file));
  } catch {
    return false; // A file is missing, or the manifest itself is damaged.
  }
}

/** What an entry takes on disk, even a damaged one. */
export function measure(path: string): number {
  try {
    const { bytes } = readManifest(path);
    if (bytes > 0) return bytes;
  } catch {
    // Its files are counted instead.
  }
  try {
    return sumBlocks(Array.from(walk(path), ([, status]) => sizeOf(status)));
  } catch {
    // A plain file, or an entry that another judge has just evicted.
    return Math.max(BLOCK_BYTES, tryStat(path)?.size ?? 0);
  }
}
