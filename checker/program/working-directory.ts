/** The one way to give a run a folder of its own: for file I/O, a test's files, generators, validators and checkers. */
import { chmodSync, lstatSync, mkdirSync, renameSync, symlinkSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { type Content, saveContent } from '../base/content.js';
import { KIB } from '../base/limits.js';
import { tryStat } from '../base/paths.js';
import type { Scratch } from '../base/scratch.js';
import type { Launch } from '../sandbox/run.js';
import { listFilesBelow } from './folder-sources.js';

/** The supervisor counts at least this much for each file or folder. */
const ENTRY_BYTES = 4 * KIB;

export type FileContent = Exclude<Content, Buffer>;

/** The files that a run finds in its working directory, by their names there. */
export type WorkingFiles = ReadonlyMap<string, Content>;

export interface WorkingDirectory {
  readonly path: string;
  /** How much its files count towards a run's disk limit. */
  readonly bytes: number;
  /** The files that are only linked there, which a run must be allowed to read. */
  readonly linked: readonly string[];
}

function measureFile(path: string): FileContent {
  return { path, length: tryStat(path)?.size ?? 0 };
}

/** The files in and below a folder, by their paths from it. */
export function listFolderFiles(folder: string): Map<string, Content> {
  return new Map(listFilesBelow(folder).map((name) => [name, measureFile(join(folder, name))]));
}

/** The files by their base names. */
export function listLooseFiles(paths: readonly string[]): Map<string, Content> {
  return new Map(paths.map((path) => [basename(path), measureFile(path)]));
}

/** Creates the folder and copies the files into it. A file of more than `maxCopiedBytes` is linked instead. */
export function prepareWorkingDirectory(
  path: string,
  files: WorkingFiles,
  maxCopiedBytes = Infinity,
): WorkingDirectory {
  mkdirSync(path);
  const linked: string[] = [];
  let bytes = 0;
  for (const [name, content] of files) {
    const copy = join(path, name);
    if (name.includes('/')) mkdirSync(dirname(copy), { recursive: true });
    if (Buffer.isBuffer(content) || content.length <= maxCopiedBytes) saveContent(content, copy);
    else {
      symlinkSync(content.path, copy);
      linked.push(content.path);
    }
    bytes += content.length + ENTRY_BYTES * name.split('/').length;
  }
  return { path, bytes, linked };
}

/** The same launch, but in this directory. With no `writableBytes`, the directory is read-only. */
export function launchIn(launch: Launch, { path, bytes, linked }: WorkingDirectory, writableBytes = 0): Launch {
  return {
    ...launch,
    folder: path,
    readable: [...launch.readable, ...linked],
    limits: { ...launch.limits, diskBytes: writableBytes > 0 ? writableBytes + bytes : 0 },
  };
}

/** A regular file that a run left in a folder. A link, a FIFO or a folder does not count. */
export function findWrittenFile(folder: string, name: string): FileContent | undefined {
  const path = join(folder, name);
  const status = lstatSync(path, { throwIfNoEntry: false });
  return status?.isFile() ? { path, length: status.size } : undefined;
}

/** Like `findWrittenFile`, and moves the file to the scratch folder, so that the run's folder can be removed. */
export function takeWrittenFile(folder: string, name: string, scratch: Scratch): FileContent | undefined {
  const file = findWrittenFile(folder, name);
  if (!file) return undefined;
  const path = scratch.name('output');
  renameSync(file.path, path);
  // The run's umask may have made it unreadable.
  chmodSync(path, 0o600);
  return { path, length: file.length };
}
