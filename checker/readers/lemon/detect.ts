import { basename, dirname, resolve } from 'node:path';
import { findSubfolder, listEntries } from '../../base/listing.js';
import { extensionOf, tryStat } from '../../base/paths.js';

const EXTENSION = 'cdf';

function listContestFiles(folder: string): string[] {
  return listEntries(folder).flatMap(({ path, isFolder }) =>
    !isFolder && extensionOf(path) === EXTENSION ? path : [],
  );
}

/** The .cdf file itself, or those of the contest whose folder, data/ or data/TASK this is. */
export function findContestFiles(name: string): string[] {
  const path = resolve(name);
  if (!tryStat(path)?.isDirectory()) return extensionOf(path) === EXTENSION ? [path] : [];
  if (findSubfolder(path, 'data') !== undefined) return listContestFiles(path).sort();
  const data = [path, dirname(path)].find((folder) => basename(folder).toLowerCase() === 'data');
  return data === undefined ? [] : listContestFiles(dirname(data)).sort();
}
