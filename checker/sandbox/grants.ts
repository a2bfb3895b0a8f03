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
function expand(pattern: string): string[] {
  const [start = '', end] = basename(pattern).split('*');
  if (end === undefined) return [pattern];
  const folder = dirname(pattern);
  const names = tryStat(folder)?.isDirectory() ? readdirSync(folder) : [];
  return names.filter((name) => name.startsWith(start) && name.endsWith(end)).map((name) => join(folder, name));
}

/** Landlock can't deny, so a folder above a hidden one is granted entry by entry, around it. */
function around(path: string, hidden: readonly string[]): string[] {
  if (hidden.includes(path)) return [];
  if (!hidden.some((secret) => isWithin(path, secret))) return [path];
  return readdirSync(path, { withFileTypes: true })
    .filter((entry) => !entry.isSymbolicLink())
    .flatMap((entry) => around(join(path, entry.name), hidden));
}

/** Each rule costs a little in every run, so paths that another covers are dropped. */
function outermost(paths: readonly string[]): string[] {
  const all = new Set(paths);
  const isCovered = (path: string): boolean => path !== '/' && (all.has(dirname(path)) || isCovered(dirname(path)));
  return [...all].filter((path) => !isCovered(path));
}

/** Grants that give access to `wanted`, under the names that it is given by, but to none of the `hidden` folders. */
export function computeGrants(wanted: readonly string[], hidden: readonly string[]): Grant[] {
  const found = [...new Set(wanted.flatMap(expand))].flatMap((given) => {
    const real = tryRealPath(given);
    return real === undefined || hidden.includes(real) ? [] : { given, real };
  });
  const real = [...new Set(found.map((path) => path.real))];
  const above = real.filter((path) => hidden.some((secret) => isWithin(path, secret)));
  const masked = hidden.filter((secret) => above.some((path) => isWithin(path, secret)));
  return [
    ...outermost(real.flatMap((path) => around(path, hidden))),
    // A folder that is granted entry by entry is still mounted whole, with its links.
    ...above.map((path) => ({ kind: 'visible', path }) as const),
    ...masked.map((path) => ({ kind: 'hidden', path }) as const),
    ...found.filter((path) => path.given !== path.real).map(({ given }) => ({ kind: 'links', path: given }) as const),
  ];
}
