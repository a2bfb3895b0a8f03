import { closeSync, constants, ftruncateSync, lstatSync, openSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Content } from '../content.js';
import { discard, type Scratch } from '../scratch.js';

/** A file that a run left in its folder. A link or anything else is not one. */
export function leftIn(folder: string, name: string): Exclude<Content, Buffer> | undefined {
  const path = join(folder, name);
  const status = lstatSync(path, { throwIfNoEntry: false });
  return status?.isFile() ? { path, length: status.size } : undefined;
}

/** Where one check at a time finds its files. It is used again, since making folders costs as much as a tiny run. */
export class Desk {
  readonly path: string;
  /** The only part that the check may write in. */
  feedback: string;

  constructor(private readonly scratch: Scratch) {
    this.path = scratch.folder('check');
    this.feedback = scratch.folder('feedback');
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
    if (names.length > 0 && readdirSync(this.feedback).length > 0) this.feedback = this.scratch.folder('feedback');
  }
}
