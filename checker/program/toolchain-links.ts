/**
 * A distribution may move a toolchain's file elsewhere and leave a link, as Fedora does with Java's time zones. The
 * sandbox checks a symbolic link's target, so those targets must be granted too.
 */
import { type Dirent, readdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, join } from 'node:path';
import { isWithin, tryRealPath, tryStat } from '../base/paths.js';
import { foldersOfPrefix } from '../sandbox/grants.js';

/** Far enough for `lib/security/cacerts` and `lib/python3/site-packages/NAME`, without reading a whole distribution. */
const MAX_DEPTH = 3;
const WORLD_READABLE = 0o004;

interface Link {
  readonly path: string;
  readonly target: string;
}

const linksByPrefix = new Map<string, Link[]>();

/** These prefixes hold more than one toolchain, and their links may lead anywhere. */
function isSharedPrefix(prefix: string): boolean {
  const home = tryRealPath(homedir()) ?? '/';
  return ['/', '/usr', '/usr/local', home, join(home, '.local')].includes(prefix);
}

function listFolder(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}

function findLinks(folder: string, depth: number): string[] {
  return listFolder(folder).flatMap((entry) => {
    if (entry.isSymbolicLink()) return [join(folder, entry.name)];
    return entry.isDirectory() && depth > 1 ? findLinks(join(folder, entry.name), depth - 1) : [];
  });
}

/**
 * Allows a world-readable file anywhere, but a folder only where software is installed: a link to /etc or /tmp must not
 * expose it.
 */
function isGrantableTarget(target: string, prefix: string): boolean {
  const status = tryStat(target);
  if (!status || (status.mode & WORLD_READABLE) === 0) return false;
  const isInstalled = [prefix, '/usr/share', '/opt'].some((top) => target !== top && isWithin(top, target));
  return status.isFile() || (status.isDirectory() && isInstalled);
}

function scanOutwardLinks(prefix: string): Link[] {
  const granted = foldersOfPrefix(prefix);
  const searched = [...granted.filter((folder) => basename(folder) !== 'bin'), join(prefix, 'conf')];
  return searched
    .flatMap((folder) => findLinks(folder, MAX_DEPTH))
    .map((path) => ({ path, target: tryRealPath(path) ?? path }))
    .filter(({ target }) => !granted.some((folder) => isWithin(folder, target)) && isGrantableTarget(target, prefix));
}

/**
 * The toolchain's symbolic links that lead outside its granted folders. Links into a hidden folder are left out, unless
 * the toolchain itself is in that folder.
 */
export function findOutwardLinks(prefix: string, hidden: readonly string[]): string[] {
  if (isSharedPrefix(prefix)) return [];
  const links = linksByPrefix.get(prefix) ?? scanOutwardLinks(prefix);
  linksByPrefix.set(prefix, links);
  const closed = hidden.filter((folder) => !isWithin(folder, prefix));
  return links.filter(({ target }) => !closed.some((folder) => isWithin(folder, target))).map(({ path }) => path);
}
