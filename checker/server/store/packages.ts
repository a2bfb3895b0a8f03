import { createHash } from 'node:crypto';
import { createReadStream, existsSync } from 'node:fs';
import { mkdir, rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { MIB } from '../../bounds.js';
import { discard } from '../../scratch.js';
import type { Database } from './database.js';

/** Uploaded archives, by their hashes. They lie in the database, so a backup is one file. */
export class Packages {
  constructor(
    private readonly database: Database,
    /** Where their copies lie as files. */
    private readonly folder: string,
  ) {}

  /** Stores it chunk by chunk, so that other requests get their turns. Returns its hash. */
  async add(path: string): Promise<string> {
    const hasher = createHash('sha256');
    await pipeline(createReadStream(path), hasher);
    const hash = hasher.digest('hex');
    let position = 0;
    for await (const bytes of createReadStream(path, { highWaterMark: MIB }) as AsyncIterable<Buffer>) {
      const sql = 'INSERT OR IGNORE INTO package_chunks VALUES (:hash, :position, :bytes)';
      this.database.change(sql, { hash, position: position++, bytes });
    }
    return hash;
  }

  async fileOf(hash: string, id: string): Promise<string> {
    const path = join(this.folder, hash, `${id}.zip`);
    if (existsSync(path)) return path;
    await mkdir(join(this.folder, hash), { recursive: true });
    await writeFile(`${path}.part`, this.#chunksOf(hash));
    await rename(`${path}.part`, path);
    return path;
  }

  /** Forgets those that were replaced or never finished, and all the copies. */
  prune(): void {
    discard(this.folder);
    this.database.change(
      'DELETE FROM package_chunks WHERE hash NOT IN (SELECT package_hash FROM problems WHERE package_hash IS NOT NULL)',
    );
  }

  *#chunksOf(hash: string): Generator<Buffer, void> {
    const sql = 'SELECT bytes FROM package_chunks WHERE hash = :hash AND position = :position';
    for (let position = 0, row; (row = this.database.one<{ bytes: ArrayBuffer }>(sql, { hash, position })); position++)
      yield Buffer.from(row.bytes);
  }
}
