/** The folders that a checker program reads from and writes in. They are reused, since making one costs as much as a tiny run. */
import {
  closeSync,
  constants,
  existsSync,
  ftruncateSync,
  lstatSync,
  mkdirSync,
  openSync,
  readdirSync,
  renameSync,
  writeFileSync,
} from 'node:fs';
import { basename, join } from 'node:path';
import type { Content } from '../../base/content.js';
import { KIB } from '../../base/limits.js';
import { discard, type Scratch } from '../../base/scratch.js';
import { prepareWorkingDirectory, type WorkingDirectory, type WorkingFiles } from '../../program/working-directory.js';

/** Larger files are linked, since each check in progress has a working directory of its own. */
const MAX_COPIED_BYTES = 64 * KIB;
const FEEDBACK_NAME = '.feedback';

/** The one parent of all these folders. */
export function getChecksFolder(scratch: Scratch): string {
  return join(scratch.path, 'checks');
}

function nameFolder(scratch: Scratch, purpose: string): string {
  // Not recursively, which would bring back a scratch folder that has been removed.
  if (!existsSync(getChecksFolder(scratch))) mkdirSync(getChecksFolder(scratch));
  return join(getChecksFolder(scratch), basename(scratch.name(purpose)));
}

export function createFeedbackFolder(scratch: Scratch): string {
  const path = nameFolder(scratch, 'feedback');
  mkdirSync(path);
  return path;
}

/** The folders of one check at a time. */
export class CheckDirectory {
  /** Holds the input, the answer and the output. */
  readonly path: string;
  /** The checker may write here. */
  feedback: string;
  #working:
    { readonly directory: WorkingDirectory; readonly files: WorkingFiles; readonly entries: number } | undefined;

  constructor(private readonly scratch: Scratch) {
    this.path = nameFolder(scratch, 'check');
    mkdirSync(this.path);
    this.feedback = createFeedbackFolder(scratch);
  }

  /** Returns a path that holds the content. Large content is a file already. */
  put(name: string, content: Content): string {
    if (!Buffer.isBuffer(content)) return content.path;
    const path = `${this.path}/${name}`;
    // If it were truncated first, ext4 would write the file to disk on closing.
    const file = openSync(path, constants.O_WRONLY | constants.O_CREAT);
    try {
      writeFileSync(file, content);
      ftruncateSync(file, content.length);
    } finally {
      closeSync(file);
    }
    return path;
  }

  /** Removes these names from the feedback folder, or takes a new folder if some can't be removed. */
  clearFeedback(names: readonly string[]): void {
    for (const name of names) discard(join(this.feedback, name));
    if (names.length > 0 && readdirSync(this.feedback).length > 0) this.feedback = createFeedbackFolder(this.scratch);
  }

  /** Meanwhile the feedback folder is moved into the working directory, since a run may write only below that. */
  async withWorkingDirectory<Value>(
    files: WorkingFiles,
    feedback: string,
    work: (directory: WorkingDirectory, feedback: string) => Promise<Value>,
  ): Promise<Value> {
    const directory = this.#fillWorkingDirectory(files);
    const inside = join(directory.path, FEEDBACK_NAME);
    renameSync(feedback, inside);
    try {
      return await work(directory, inside);
    } finally {
      // The checker may have removed it, or put a link in its place. Once judging has ended, all is gone.
      if (lstatSync(inside, { throwIfNoEntry: false })?.isDirectory()) renameSync(inside, feedback);
      else if (existsSync(directory.path)) mkdirSync(feedback);
    }
  }

  #fillWorkingDirectory(files: WorkingFiles): WorkingDirectory {
    const last = this.#working;
    if (last?.files === files && readdirSync(last.directory.path).length === last.entries) return last.directory;
    if (last) discard(last.directory.path);
    const directory = prepareWorkingDirectory(nameFolder(this.scratch, 'working'), files, MAX_COPIED_BYTES);
    this.#working = { directory, files, entries: readdirSync(directory.path).length };
    return directory;
  }
}
