import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { JudgeError } from '../../base/errors.js';
import { Cache } from '../../cache/cache.js';
import { discard } from '../../base/scratch.js';
import type { Bundle } from '../api/index.js';
import { hashOfFile } from '../file-hash.js';
import type { Place } from '../judging/order.js';
import type { Link } from './link.js';

const FILE_NAME = 'problem.zip';

/** A worker's copies of problems. They lie in the cache, which no run can read. */
export class Shelf {
  readonly #cache = new Cache();
  /** So that jobs which start together fetch once. */
  readonly #underWay = new Map<string, Promise<string>>();

  constructor(
    private readonly link: Link,
    private readonly signal: AbortSignal,
  ) {}

  async placeOf({ hash, isFolder, timeLimit }: Bundle, id: string): Promise<Place> {
    const path = this.#underWay.get(hash) ?? this.#pathOf(hash).finally(() => this.#underWay.delete(hash));
    this.#underWay.set(hash, path);
    return { path: await path, packedFolder: isFolder ? id : undefined, timeLimit };
  }

  close(): void {
    discard(this.#cache.scratch.path);
  }

  async #pathOf(hash: string): Promise<string> {
    const folder = await this.#cache.entry('bundles', hash, (draft) => this.#download(hash, join(draft, FILE_NAME)));
    return join(folder, FILE_NAME);
  }

  async #download(hash: string, file: string): Promise<void> {
    const { link, signal } = this;
    await link.patiently(signal, async () => {
      await writeFile(file, (await link.fetch(`/api/v1/bundles/${hash}`, { signal })).body ?? '', { flush: true });
    });
    if ((await hashOfFile(file)) === hash) return;
    discard(file);
    throw new JudgeError('the problem was damaged on its way to the worker');
  }
}
