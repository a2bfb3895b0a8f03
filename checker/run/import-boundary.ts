/** What a submission may take from around it when several are judged together, as a class's are. */
import { dirname, join, relative, resolve } from 'node:path';
import { isWithin, tryRealPath, tryStat } from '../base/paths.js';
import type { SourceFile } from '../program/source-file.js';
import { commonFolder } from '../program/sources.js';

interface Batch {
  /** The folders that were given to be judged. */
  readonly folders: ReadonlySet<string>;
  /** The folder that holds the submissions that were given one by one. */
  readonly common: string;
  readonly submissions: ReadonlySet<string>;
  /** Every folder with a submission in it or below it. */
  readonly occupied: ReadonlySet<string>;
}

const batches = new WeakMap<readonly SourceFile[], Batch>();

/** The innermost of the folders that holds the path. */
function findNamedFolder(path: string, folders: ReadonlySet<string>): string | undefined {
  const folder = resolve(path);
  if (folders.has(folder)) return folder;
  return folder === dirname(folder) ? undefined : findNamedFolder(dirname(folder), folders);
}

/** Where a submission lies. Links are resolved only up to the folder that the user named for it. */
function locate(path: string, folders: ReadonlySet<string>): string {
  const named = findNamedFolder(path, folders) ?? dirname(resolve(path));
  return join(tryRealPath(named) ?? named, relative(named, path));
}

function describeBatch(files: readonly SourceFile[], given: readonly string[]): Batch {
  const folders = new Set(given.map((folder) => resolve(folder)));
  const loose = files.flatMap(({ path }) => (findNamedFolder(path, folders) ? [] : locate(path, folders)));
  const common = commonFolder(loose, dirname(loose[0] ?? '/'));
  const submissions = new Set(files.map(({ path }) => locate(path, folders)));
  const occupied = new Set<string>();
  for (const path of submissions)
    for (let folder = dirname(path); !occupied.has(folder); folder = dirname(folder)) occupied.add(folder);
  return { folders, common, submissions, occupied };
}

export function describeLink(path: string): string {
  return `${path}: a link to something that is not this submission's own, so it is not followed`;
}

export interface ImportBoundary {
  /** The submission's path, which differs from its real one only if it is reached through a link. */
  readonly location: string;
  /** Whether a file, by its real path, is within the submission's reach. */
  readonly admits: (path: string) => boolean;
}

/** Undefined for a file that is judged by itself, which is the user's own. */
export function findImportBoundary(
  file: SourceFile,
  files: readonly SourceFile[],
  folders: readonly string[],
): ImportBoundary | undefined {
  if (file.isTrusted || files.length === 0 || (files.length === 1 && folders.length === 0)) return undefined;
  const batch = batches.get(files) ?? describeBatch(files, folders);
  batches.set(files, batch);
  const given = findNamedFolder(file.path, batch.folders);
  const root = given === undefined ? batch.common : (tryRealPath(given) ?? given);
  const location = locate(file.path, batch.folders);
  const home = tryStat(location)?.isDirectory() ? location : dirname(location);
  const isOccupied = (path: string): boolean => batch.occupied.has(path) || batch.submissions.has(path);
  const belongsToOthers = (folder: string): boolean =>
    !isWithin(folder, home) && (isOccupied(folder) || belongsToOthers(dirname(folder)));
  const includeFolders = (file.includeFolders ?? []).flatMap((folder) => tryRealPath(folder) ?? []);
  /** The user named these folders, but what the other submissions keep in them is still theirs. */
  const isShared = (folder: string): boolean => {
    if (includeFolders.includes(folder)) return true;
    if (isOccupied(folder) && !isWithin(folder, home)) return false;
    return folder !== dirname(folder) && isShared(dirname(folder));
  };
  const admits = (path: string): boolean => {
    if (isShared(path)) return true;
    if (!isWithin(root, path) || batch.submissions.has(path)) return false;
    if (home !== root && isWithin(home, path)) return true;
    // Nobody named the common folder, so its other subfolders may hold anything.
    if (given === undefined && home !== root) return dirname(path) === root;
    return !belongsToOthers(dirname(path));
  };
  return { location, admits };
}
