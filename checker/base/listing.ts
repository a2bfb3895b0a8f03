import { type Dirent, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { withFileErrors, tryStat } from './paths.js';

export interface Entry {
  readonly name: string;
  readonly path: string;
  readonly isFolder: boolean;
}

/** What editors, archivers and package managers leave beside a user's files. */
const IGNORED_NAMES = /^\.|~$|^(?:__MACOSX|__pycache__|node_modules)$/;

export function isIgnoredName(name: string): boolean {
  return IGNORED_NAMES.test(name);
}

/** A key that sorts 2 before 10. It does not use the locale, so the order is the same everywhere. */
export function naturalKey(name: string): string {
  return name.toLowerCase().replaceAll(/\d+/g, (digits) => digits.padStart(24, '0'));
}

export function sortedBy<Item>(items: readonly Item[], keyOf: (item: Item) => string): Item[] {
  const keyed = items.map((item) => ({ item, key: keyOf(item) }));
  return keyed.sort((a, b) => (a.key < b.key ? -1 : Number(a.key > b.key))).map(({ item }) => item);
}

function entryOf(folder: string, found: Dirent): Entry {
  const path = `${folder}/${found.name}`;
  const isFolder = found.isSymbolicLink() ? tryStat(path)?.isDirectory() === true : found.isDirectory();
  return { name: found.name, path, isFolder };
}

/** A folder's entries, except those that match `IGNORED_NAMES`; none if `folder` is undefined. */
export function listEntries(folder: string | undefined): Entry[] {
  if (folder === undefined) return [];
  return withFileErrors(folder, () => readdirSync(folder, { withFileTypes: true }))
    .filter(({ name }) => !isIgnoredName(name))
    .map((found) => entryOf(folder, found));
}

/** The subfolder at the path `names`, matched case-insensitively. */
export function findSubfolder(folder: string | undefined, ...names: string[]): string | undefined {
  const [name, ...rest] = names;
  if (name === undefined || folder === undefined) return folder;
  const exact = join(folder, name);
  if (tryStat(exact)?.isDirectory()) return findSubfolder(exact, ...rest);
  return findSubfolder(
    listEntries(folder).find((entry) => entry.isFolder && entry.name.toLowerCase() === name)?.path,
    ...rest,
  );
}
