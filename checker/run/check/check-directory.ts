import {
  closeSync,
  constants,
  existsSync,
  ftruncateSync,
  lstatSync,
  mkdirSync,
  openSync,
  readdirSync,
  writeFileSync,
} from 'node:fs';
import { basename, join } from 'node:path';
import type { Content } from '../../base/content.js';
import { discard, type Scratch } from '../../base/scratch.js';

/** A file that a run left in its folder. A link or anything else is not one. */
export function leftIn(folder: string, name: string): Exclude<Content, Buffer> | undefined {
  const path = join(folder, name);
  const status = lstatSync(path, { throwIfNoEntry: false });
  return status?.isFile() ? { path, length: status.size } : undefined;
}

/** The one parent of all the folders that checks run in or read from. */
export function desksFolderOf(scratch: Scratch): string {
  return join(scratch.path, 'desks');
}

/** A path there that nothing has yet. */
export function nameDeskFolder(scratch: Scratch, purpose: string): string {
  return join(desksFolderOf(scratch), basename(scratch.name(purpose)));
}

export function makeDeskFolder(scratch: Scratch, purpose: string): string {
  // Not recursively, which would bring back a scratch folder that has been removed.
  if (!existsSync(desksFolderOf(scratch))) mkdirSync(desksFolderOf(scratch));
  const path = nameDeskFolder(scratch, purpose);
  mkdirSync(path);
  return path;
}

/** Where one check at a time finds its files. It is used again, since making folders costs as much as a tiny run. */
export class Desk {
  readonly path: string;
  /** The only part that the check may write in. */
  feedback: string;

  constructor(private readonly scratch: Scratch) {
    this.path = makeDeskFolder(scratch, 'check');
    this.feedback = makeDeskFolder(scratch, 'feedback');
  }

  /** A path that holds the content. A large one is a file already. */
  put(name: string, content: Content): string {
    if (!Buffer.isBuffer(content)) return content.path;
    const path = `${this.path}/${name}`;
    // Not emptied first, for then ext4 would write the file to disk on closing.
    const file = openSync(path, constants.O_WRONLY | constants.O_CREAT);
    try {
      writeFileSync(file, content);
      ftruncateSync(file, content.length);
    } finally {
      closeSync(file);
    }
    return path;
  }

  /** Removes these names from the feedback folder, or takes a new folder if some will not go. */
  clear(names: readonly string[]): void {
    for (const name of names) discard(join(this.feedback, name));
    if (names.length > 0 && readdirSync(this.feedback).length > 0)
      this.feedback = makeDeskFolder(this.scratch, 'feedback');
  }
}
