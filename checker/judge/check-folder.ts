import { copyFileSync, lstatSync, mkdirSync, readdirSync, renameSync, symlinkSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { KIB } from '../base/limits.js';
import { tryStat } from '../base/paths.js';
import { listFilesBelow } from '../program/folder-sources.js';
import { OUTPUT_NAME, type Program } from '../program/launch.js';
import { discard, type Scratch } from '../base/scratch.js';
import { makeDeskFolder } from '../run/check/check-directory.js';

/** Larger files are linked, since each check in flight has a folder of its own. */
const MAX_COPIED_BYTES = 64 * KIB;
const FEEDBACK_NAME = '.feedback';

/** The files that a check finds in its working folder: the path of each, by its name there. */
export type WorkingFiles = ReadonlyMap<string, string>;

/** A submission's sources, included files and binary. `path` is its source as it was submitted. */
export function submissionFiles({ folder, main }: Program, path: string): WorkingFiles {
  const files = new Map(listFilesBelow(folder).map((name) => [name, join(folder, name)]));
  // A single Python or Go source is built under a fixed name.
  if (tryStat(path)?.isFile() && !files.has(basename(path)) && /^(?:__main__\.py|main\.go)$/.test(main)) {
    files.delete(main);
    files.set(basename(path), join(folder, main));
  }
  const binary = join(folder, OUTPUT_NAME);
  return tryStat(binary)?.isFile() ? files.set(OUTPUT_NAME, binary) : files;
}

/** The working folder of one check at a time. It is filled again only when its files are to be others. */
export class CheckFolder {
  path = '';
  /** The files that the check must be allowed to read through links. */
  linked: string[] = [];
  #files: WorkingFiles | undefined;
  #entries = 0;

  constructor(private readonly scratch: Scratch) {}

  /** Moves the feedback folder inside, since a run may write only below its working folder. Returns its path there. */
  open(files: WorkingFiles, feedback: string): string {
    if (files !== this.#files || readdirSync(this.path).length !== this.#entries) this.#fill(files);
    const inside = join(this.path, FEEDBACK_NAME);
    renameSync(feedback, inside);
    return inside;
  }

  /** Moves the feedback folder back. The check may have removed it, or put a link in its place. */
  close(feedback: string): void {
    const inside = join(this.path, FEEDBACK_NAME);
    if (lstatSync(inside, { throwIfNoEntry: false })?.isDirectory()) renameSync(inside, feedback);
    // The whole scratch folder is gone once the judging has ended.
    else if (tryStat(this.path)) mkdirSync(feedback);
  }

  #fill(files: WorkingFiles): void {
    if (this.#files) discard(this.path);
    this.path = makeDeskFolder(this.scratch, 'working');
    this.linked = [];
    for (const [name, source] of files) {
      const path = join(this.path, name);
      mkdirSync(dirname(path), { recursive: true });
      if ((tryStat(source)?.size ?? 0) <= MAX_COPIED_BYTES) copyFileSync(source, path);
      else {
        symlinkSync(source, path);
        this.linked.push(source);
      }
    }
    this.#files = files;
    this.#entries = readdirSync(this.path).length;
  }
}
