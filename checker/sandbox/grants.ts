/** Computes the files that a sandboxed run may read. supervisor/grants.c enforces them. */
import { readdirSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { isWithin, tryRealPath, tryStat } from '../base/paths.js';
import type { Grant } from './run.js';

export const DEVICES = ['/dev/zero', '/dev/random', '/dev/urandom'];

const PREFIX_FOLDERS = ['bin', 'lib', 'lib64', 'libexec', 'include'];

/** Where a toolchain installed under `prefix` keeps its own files. Never the prefix itself, which may be a home. */
export function foldersOfPrefix(prefix: string): string[] {
  return PREFIX_FOLDERS.map((name) => join(prefix, name));
}

export const SYSTEM = [
  ...['/', '/usr', '/usr/local'].flatMap(foldersOfPrefix),
  '/etc/alternatives',
  '/etc/localtime',
  '/etc/ld.so.cache',
  '/etc/ld-musl-*',
  '/usr/share/zoneinfo',
  '/nix/store',
];

/** Expands one `*` in a path's last part. */
function expandWildcard(pattern: string): string[] {
  const [start = '', end] = basename(pattern).split('*');
  if (end === undefined) return [pattern];
  const folder = dirname(pattern);
  const names = tryStat(folder)?.isDirectory() ? readdirSync(folder) : [];
  return names.filter((name) => name.startsWith(start) && name.endsWith(end)).map((name) => join(folder, name));
}

/** Landlock has no deny rules, so an ancestor of a hidden folder is replaced by its other entries. */
function excludeHidden(path: string, hidden: readonly string[]): string[] {
  if (hidden.includes(path)) return [];
  if (!hidden.some((hiddenFolder) => isWithin(path, hiddenFolder))) return [path];
  return readdirSync(path, { withFileTypes: true })
    .filter((entry) => !entry.isSymbolicLink())
    .flatMap((entry) => excludeHidden(join(path, entry.name), hidden));
}

/** Each rule costs a little in every run, so paths that another covers are dropped. */
function dropNested(paths: readonly string[]): string[] {
  const all = new Set(paths);
  const isCovered = (path: string): boolean => path !== '/' && (all.has(dirname(path)) || isCovered(dirname(path)));
  return [...all].filter((path) => !isCovered(path));
}

/** Grants for the `wanted` paths, also through any symbolic links in them, that exclude the `hidden` folders. */
export function computeGrants(wanted: readonly string[], hidden: readonly string[]): Grant[] {
  const found = [...new Set(wanted.flatMap(expandWildcard))].flatMap((given) => {
    const real = tryRealPath(given);
    return real === undefined || hidden.includes(real) ? [] : { given, real };
  });
  const real = [...new Set(found.map((path) => path.real))];
  const ancestorsOfHidden = real.filter((path) => hidden.some((hiddenFolder) => isWithin(path, hiddenFolder)));
  const masked = hidden.filter((hiddenFolder) => ancestorsOfHidden.some((path) => isWithin(path, hiddenFolder)));
  return [
    ...dropNested(real.flatMap((path) => excludeHidden(path, hidden))),
    // A folder that is granted entry by entry is still mounted whole, with its links.
    ...ancestorsOfHidden.map((path) => ({ kind: 'visible', path }) as const),
    ...masked.map((path) => ({ kind: 'hidden', path }) as const),
    ...found.filter((path) => path.given !== path.real).map(({ given }) => ({ kind: 'links', path: given }) as const),
  ];
}
