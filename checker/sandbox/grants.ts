import { readdirSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { isWithin, realPathOf, statusOf } from '../paths.js';

export const DEVICES = ['/dev/zero', '/dev/random', '/dev/urandom'];

const PREFIX_FOLDERS = ['bin', 'lib', 'lib64', 'libexec', 'include'];

/** Where a toolchain installed under `prefix` keeps its own files. Never the prefix itself, which may be a home. */
export function foldersOfPrefix(prefix: string): string[] {
  return PREFIX_FOLDERS.map((name) => join(prefix, name));
}

export const SYSTEM = [
  ...['/', '/usr', '/usr/local'].flatMap(foldersOfPrefix),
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
  const names = statusOf(folder)?.isDirectory() ? readdirSync(folder) : [];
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

/** The real paths that give access to `wanted`, but to none of the `hidden` folders. */
export function grantsFor(wanted: readonly string[], hidden: readonly string[]): string[] {
  const real = [...new Set(wanted.flatMap(expand).flatMap((path) => realPathOf(path) ?? []))];
  const granted = [...new Set(real.flatMap((path) => around(path, hidden)))];
  // Each rule costs a little in every run, so those that another covers are dropped.
  const all = new Set(granted);
  const isCovered = (path: string): boolean => path !== '/' && (all.has(dirname(path)) || isCovered(dirname(path)));
  return granted.filter((path) => !isCovered(path));
}
