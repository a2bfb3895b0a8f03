import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { JudgeError } from '../../errors.js';
import { unpacked } from '../../problem/archive.js';
import { Cache } from '../../program/cache.js';
import { discard } from '../../scratch.js';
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

  async placeOf(bundle: Bundle): Promise<Place> {
    const key = `${bundle.hash} ${bundle.isFolder}`;
    const path = this.#underWay.get(key) ?? this.#pathOf(bundle).finally(() => this.#underWay.delete(key));
    this.#underWay.set(key, path);
    return { path: await path, timeLimit: bundle.timeLimit };
  }

  close(): void {
    discard(this.#cache.scratch.path);
  }

  async #pathOf({ hash, isFolder }: Bundle): Promise<string> {
    const folder = await this.#cache.entry('bundles', hash, (draft) => this.#download(hash, join(draft, FILE_NAME)));
    return isFolder ? unpacked(join(folder, FILE_NAME)) : join(folder, FILE_NAME);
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
