/** Finds and zips the originals of the server's problems: the catalogue, and the folder given with --problems. */
import type { Stats } from 'node:fs';
import { copyFile, readdir, writeFile } from 'node:fs/promises';
import { basename, join, parse, resolve } from 'node:path';
import { MAX } from '../../base/limits.js';
import { UsageError } from '../../base/errors.js';
import { listEntries } from '../../base/listing.js';
import { extensionOf, displayPath, tryStat } from '../../base/paths.js';
import { findCommonFolder } from '../../readers/library-checker/common-folder.js';
import { ARCHIVE_EXTENSIONS, bundledFolder, listCatalogue } from '../../readers/load.js';
import { digest } from '../../cache/cache.js';
import type { ProblemRecord, ProblemSource } from '../store/problems.js';
import { zipFiles } from './zip.js';
import { isDescribed } from '../../readers/common/detect.js';

export interface Original {
  readonly id: string;
  readonly source: Exclude<ProblemSource, 'upload'>;
  readonly path: string;
  readonly isFolder: boolean;
}

/** Lowest first. A problem is never replaced by one from a source of lower precedence. */
const PRECEDENCE: readonly ProblemSource[] = ['catalogue', 'folder', 'upload'];

export function mayUpdate({ source }: Original, record: ProblemRecord | undefined): boolean {
  return !record || PRECEDENCE.indexOf(source) >= PRECEDENCE.indexOf(record.source);
}

function findInFolder(folder: string): Original[] {
  const root = resolve(folder);
  const entries = listEntries(root);
  if (isDescribed(root, entries)) return [{ id: basename(root), source: 'folder', path: root, isFolder: true }];
  const found = new Map<string, Original>();
  for (const { name, path, isFolder } of entries) {
    if (!isFolder && !ARCHIVE_EXTENSIONS.includes(extensionOf(name))) continue;
    const id = isFolder ? name : parse(name).name;
    const other = found.get(id);
    if (other)
      throw new UsageError(`${displayPath(other.path)} and ${displayPath(path)} both have the id ${id}. Keep one.`);
    found.set(id, { id, source: 'folder', path, isFolder });
  }
  if (found.size === 0)
    throw new UsageError(`${displayPath(folder)}: no problems. Each is a folder or an archive in it.`);
  return [...found.values()];
}

/** Returns the originals by id. Those in `folder` override those in the catalogue. */
export function findOriginals(folder: string | undefined): Map<string, Original> {
  const bundled = listCatalogue().map((id): Original => ({
    id,
    source: 'catalogue',
    path: bundledFolder(id),
    isFolder: true,
  }));
  const own = folder === undefined ? [] : findInFolder(folder);
  return new Map([...bundled, ...own].map((original) => [original.id, original]));
}

/** Follows symbolic links. */
async function* listFiles(
  folder: string,
  parts: readonly string[] = [],
): AsyncGenerator<[name: string, status: Stats]> {
  if (parts.length >= MAX.folderDepth)
    throw new UsageError(`${displayPath(folder)}: past the limit of ${MAX.folderDepth} nested folders`);
  for (const name of (await readdir(join(folder, ...parts))).sort()) {
    const status = name === '.git' ? undefined : tryStat(join(folder, ...parts, name));
    if (status?.isDirectory()) yield* listFiles(folder, [...parts, name]);
    else if (status?.isFile()) yield [[...parts, name].join('/'), status];
  }
}

/** The problem's files. A Library Checker problem takes its repository's headers along, as common/. */
async function* listProblemFiles(folder: string): AsyncGenerator<[name: string, path: string, status: Stats]> {
  for await (const [name, status] of listFiles(folder)) yield [name, join(folder, name), status];
  const isFromRepository = tryStat(join(folder, 'info.toml')) && !tryStat(join(folder, 'common'));
  const common = isFromRepository ? findCommonFolder(folder) : undefined;
  if (common === undefined) return;
  for await (const [name, status] of listFiles(common)) yield [`common/${name}`, join(common, name), status];
}

/** Hashes the files' metadata, which detects a change without reading them. */
export async function computeStamp({ path, isFolder }: Original): Promise<string> {
  const stamps = [];
  for await (const [name, , status] of isFolder ? listProblemFiles(path) : [['', path, tryStat(path)] as const])
    stamps.push([name, status?.ino, status?.size, status?.mtimeMs, status?.ctimeMs]);
  return digest(stamps);
}

/** Writes the problem to `file` as a zip. A folder's files go under a directory named after its id. */
export async function writeZip({ id, path, isFolder }: Original, file: string): Promise<void> {
  if (!isFolder) return copyFile(path, file);
  const files: [string, string][] = [];
  for await (const [name, original] of listProblemFiles(path)) files.push([`${id}/${name}`, original]);
  await writeFile(file, zipFiles(files));
}
