import { randomUUID } from 'node:crypto';
import { copyFile, mkdir, readdir, rename, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { PassThrough } from 'node:stream';
import { ZipFile } from 'yazl';
import { MOST } from '../../bounds.js';
import { JudgeError } from '../../errors.js';
import { statusOf } from '../../paths.js';
import type { Problem } from '../../problem/problem.js';
import { discard } from '../../scratch.js';
import type { Bundle } from '../api/index.js';
import { hashOfFile } from '../file-hash.js';
import type { Library, Served } from '../library/library.js';

/** The same files make the same bytes, so a worker keeps its copy through a rejudge or a restart. */
const ENTRY = { mtime: new Date(2000, 0), forceDosTimestamp: true, mode: 0o100644, compressionLevel: 1 };

async function* namesIn(folder: string, parts: readonly string[] = []): AsyncGenerator<string> {
  if (parts.length >= MOST.folderDepth)
    throw new JudgeError(`${folder}: past the limit of ${MOST.folderDepth} nested folders`);
  for (const name of (await readdir(join(folder, ...parts))).sort()) {
    const status = name === '.git' ? undefined : statusOf(join(folder, ...parts, name));
    if (status?.isDirectory()) yield* namesIn(folder, [...parts, name]);
    else if (status?.isFile()) yield [...parts, name].join('/');
  }
}

async function pack(folder: string, file: string): Promise<void> {
  const zip = new ZipFile();
  const output = zip.outputStream.pipe(new PassThrough());
  // The write reports it, once that has begun.
  output.on('error', () => undefined);
  zip.on('error', (error: Error) => output.destroy(error));
  for await (const name of namesIn(folder)) zip.addFile(join(folder, name), name, ENTRY);
  zip.end();
  await writeFile(file, output);
}

/** Problems as workers fetch them: a zip for each, named by its hash, and made anew when the problem is read anew. */
export class Bundles {
  readonly #made = new WeakMap<Problem, Promise<Bundle>>();

  constructor(
    private readonly folder: string,
    private readonly library: Library,
  ) {
    discard(folder);
  }

  async of(id: string): Promise<Bundle> {
    const served = this.library.required(id);
    const made = this.#made.get(served.problem) ?? this.#make(served);
    this.#made.set(served.problem, made);
    made.catch(() => this.#made.delete(served.problem));
    return made;
  }

  pathOf(hash: string): string {
    return join(this.folder, `${hash}.zip`);
  }

  async #make({ path, timeLimit }: Served): Promise<Bundle> {
    const draft = join(this.folder, randomUUID());
    try {
      await mkdir(this.folder, { recursive: true });
      const isFolder = (await stat(path)).isDirectory();
      await (isFolder ? pack : copyFile)(path, draft);
      const hash = await hashOfFile(draft);
      await rename(draft, this.pathOf(hash));
      return { hash, isFolder, timeLimit };
    } finally {
      discard(draft);
    }
  }
}
