import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { JudgeError } from '../../base/errors.js';
import { Cache } from '../../cache/cache.js';
import { discard } from '../../base/scratch.js';
import type { Bundle } from '../api/index.js';
import { computeFileHash } from '../base/file-hash.js';
import type { ProblemLocation } from '../judging/request.js';
import type { ServerClient } from './server-client.js';

const FILE_NAME = 'problem.zip';

/** Downloads problems from the server into the worker's cache, which submissions cannot read. */
export class ProblemCache {
  readonly #cache = new Cache();
  /** Downloads in progress, by hash, so that concurrent jobs share one. */
  readonly #downloads = new Map<string, Promise<string>>();

  constructor(
    private readonly client: ServerClient,
    private readonly signal: AbortSignal,
  ) {}

  async getLocation({ hash, isFolder, timeLimit, edits }: Bundle, id: string): Promise<ProblemLocation> {
    const path = await this.#fetchOnce(hash);
    return { path, packedFolder: isFolder ? id : undefined, timeLimit, edits: edits && (await this.#fetchOnce(edits)) };
  }

  close(): void {
    discard(this.#cache.scratch.path);
  }

  #fetchOnce(hash: string): Promise<string> {
    const path = this.#downloads.get(hash) ?? this.#fetch(hash).finally(() => this.#downloads.delete(hash));
    this.#downloads.set(hash, path);
    return path;
  }

  async #fetch(hash: string): Promise<string> {
    const folder = await this.#cache.entry('bundles', hash, (draft) => this.#download(hash, join(draft, FILE_NAME)));
    return join(folder, FILE_NAME);
  }

  async #download(hash: string, file: string): Promise<void> {
    const { client, signal } = this;
    await client.retry(signal, async () => {
      await writeFile(file, (await client.fetch(`/api/v1/bundles/${hash}`, { signal })).body ?? '', { flush: true });
    });
    if ((await computeFileHash(file)) === hash) return;
    discard(file);
    throw new JudgeError('the problem was damaged on its way to the worker');
  }
}
