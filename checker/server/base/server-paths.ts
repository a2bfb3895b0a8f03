import { readdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { installPath } from '../../base/install.js';
import { cacheFolder } from '../../cache/cache.js';

/** A worker's folders may be under these, although this machine lacks them. */
const USUAL_ROOTS = ['data', 'home', 'mnt', 'nix', 'opt', 'root', 'snap', 'srv', 'tmp', 'usr', 'var'];
/** Programs name these themselves, and they are the same on every machine. */
const PUBLIC_ROOTS = ['dev', 'proc'];

function matchAny(texts: readonly string[]): string {
  return texts.map((text) => text.replaceAll(/[\\^$.*+?()[\]{}|]/g, '\\$&')).join('|');
}

function createPattern(folders: readonly string[]): RegExp {
  // A known folder is matched whole, since its name may have spaces. In a file URL they are escaped, and need no help.
  const known = [...folders, cacheFolder(), installPath(), homedir()].filter((folder) => folder.length > 1);
  const roots = [...USUAL_ROOTS, ...readdirSync('/')].filter((name) => !PUBLIC_ROOTS.includes(name));
  const starts = [...known.toSorted((a, b) => b.length - a.length), ...roots.map((name) => `/${name}`)];
  const segment = String.raw`/+[^\s/:'"\x60()<>,;]+`;
  return new RegExp(
    String.raw`(?<![\w/)\]…])(?:file://|(?:\.\./)*\.\.)?(?:${matchAny(starts)})(?:${segment})*(${segment})`,
    'gu',
  );
}

let pattern: RegExp | undefined;

/** Adds the server's own folders to those that `hideServerPaths` knows. */
export function registerServerFolders(folders: readonly string[]): void {
  pattern = createPattern(folders);
}

/**
 * Shortens each absolute path to its last name, as in "…/vector.h". A path must start with a real folder, so that a
 * division in a quoted line of source is left alone.
 */
export function hideServerPaths(text: string): string {
  pattern ??= createPattern([]);
  return text.replaceAll(pattern, '…$1');
}
