import { createHash } from 'node:crypto';
import { accessSync, constants, existsSync, mkdirSync, realpathSync, renameSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { chunksOf, type Content } from '../content.js';
import { codeOf, messageOf, UsageError } from '../errors.js';
import { Scratch } from '../scratch.js';

/** A name for these parts together. Anything but bytes counts as its JSON. */
export function digest(...parts: unknown[]): string {
  const hash = createHash('sha256');
  for (const part of parts) {
    const bytes = Buffer.isBuffer(part) ? part : Buffer.from(JSON.stringify(part ?? null));
    hash.update(`${bytes.length}:`).update(bytes);
  }
  return hash.digest('hex').slice(0, 32);
}

export function digestContent(content: Content): string {
  const hash = createHash('sha256');
  for (const chunk of chunksOf(content)) hash.update(chunk);
  return hash.digest('hex');
}

export function cacheFolder(): string {
  const { GRUNDY_CACHE, XDG_CACHE_HOME } = process.env;
  return resolve(GRUNDY_CACHE || join(XDG_CACHE_HOME || join(homedir(), '.cache'), 'grundy'));
}

/** Folders named by the content of all they depend on. An entry appears whole or not at all. */
export class Cache {
  readonly path: string;
  readonly scratch: Scratch;

  constructor() {
    try {
      mkdirSync(cacheFolder(), { recursive: true, mode: 0o700 });
      accessSync(cacheFolder(), constants.W_OK);
      this.path = realpathSync(cacheFolder());
      this.scratch = new Scratch(this.path);
    } catch (error) {
      throw new UsageError(`cannot write to the cache (${messageOf(error)}). Set GRUNDY_CACHE to a folder of yours.`);
    }
  }

  pathOf(kind: string, key: string): string {
    return join(this.path, kind, key);
  }

  /** The entry's folder, after `fill` has made it if it was not there. */
  async entry(kind: string, key: string, fill: (folder: string) => Promise<void> | void): Promise<string> {
    const path = this.pathOf(kind, key);
    if (existsSync(path)) return path;
    const draft = this.scratch.folder(kind);
    await fill(draft);
    mkdirSync(dirname(path), { recursive: true });
    try {
      renameSync(draft, path);
    } catch (error) {
      // Another judge made the same entry meanwhile.
      if (codeOf(error) !== 'ENOTEMPTY' && codeOf(error) !== 'EEXIST') throw error;
    }
    return path;
  }
}
