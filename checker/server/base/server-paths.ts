/** Keeps the paths of the server and its workers out of what people are shown. */
import { readdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { installPath } from '../../base/install.js';
import { cacheFolder } from '../../cache/cache.js';

/** A worker's or a toolchain's folders may be under these, although this machine lacks them. */
const USUAL_ROOTS = ['data', 'home', 'mnt', 'nix', 'opt', 'root', 'rustc', 'snap', 'srv', 'tmp', 'usr', 'var'];
/** Programs name these themselves, and they are the same on every machine. */
const PUBLIC_ROOTS = ['dev', 'proc'];
/** Not after a name or a bracket, where a slash divides, or continues a relative path or a URL. */
const START = String.raw`(?<![\w/)\]…])(?:file://|(?:\.\./)*\.\.)?`;
const SEGMENT = String.raw`/+[^\s/:'"\x60()<>,;]+`;

/** The longest folder comes first, so that it is matched whole even if its name has spaces. */
function matchAny(folders: readonly string[]): string {
  const sorted = folders.filter((folder) => folder.length > 1).toSorted((a, b) => b.length - a.length);
  return `${START}(?:${sorted.map((folder) => folder.replaceAll(/[\\^$.*+?()[\]{}|]/g, '\\$&')).join('|')})`;
}

function createPathPattern(): RegExp {
  const roots = [...USUAL_ROOTS, ...readdirSync('/')].filter((name) => !PUBLIC_ROOTS.includes(name));
  const folders = [cacheFolder(), installPath(), homedir(), ...roots.map((name) => `/${name}`)];
  return new RegExp(`${matchAny(folders)}(?:${SEGMENT})*(${SEGMENT})`, 'g');
}

let pathPattern: RegExp | undefined;
let adminFolderPattern: RegExp | undefined;

/** Names the folders that an admin gave the server. A path keeps its part below them, which the admin can act on. */
export function setAdminFolders(folders: readonly string[]): void {
  adminFolderPattern = new RegExp(`${matchAny(folders)}(?=/)`, 'g');
}

/**
 * Shortens each absolute path to its last name, as in "…/vector.h". A path must start with a real folder, so that a
 * division in a quoted line of source is left alone.
 */
export function hideServerPaths(text: string): string {
  pathPattern ??= createPathPattern();
  return (adminFolderPattern ? text.replaceAll(adminFolderPattern, '…') : text).replaceAll(pathPattern, '…$1');
}
