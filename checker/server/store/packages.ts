import { createReadStream, existsSync } from 'node:fs';
import { mkdir, rename, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { MIB } from '../../bounds.js';
import { entriesOf } from '../../listing.js';
import { discard } from '../../scratch.js';
import { hashOfFile } from '../file-hash.js';
import type { Database } from './database.js';

const IN_USE = 'SELECT package_hash AS hash FROM problems WHERE package_hash IS NOT NULL';

/** Uploaded archives, by their hashes. They lie in the database, so a backup is one file. */
export class Packages {
  constructor(
    private readonly database: Database,
    /** Where their copies lie as files. */
    private readonly folder: string,
  ) {}

  /** Moves a file among the copies, and returns its hash. */
  async keepFile(file: string, id: string): Promise<string> {
    const hash = await hashOfFile(file);
    await mkdir(join(this.folder, hash), { recursive: true });
    await rename(file, this.#pathOf(hash, id));
    return hash;
  }

  dropFile(hash: string, id: string): void {
    discard(this.#pathOf(hash, id));
  }

  /** Stores it chunk by chunk, so that other requests get their turns. */
  async add(hash: string, path: string): Promise<void> {
    let position = 0;
    for await (const bytes of createReadStream(path, { highWaterMark: MIB }) as AsyncIterable<Buffer>) {
      const sql = 'INSERT OR REPLACE INTO package_chunks VALUES (:hash, :position, :bytes)';
      this.database.change(sql, { hash, position: position++, bytes });
    }
  }

  async fileOf(hash: string, id: string): Promise<string> {
    const path = this.#pathOf(hash, id);
    if (existsSync(path)) return path;
    await mkdir(dirname(path), { recursive: true });
    await writeFile(`${path}.part`, this.#chunksOf(hash), { flush: true });
    await rename(`${path}.part`, path);
    return path;
  }

  /** Forgets those that were replaced or never finished. */
  prune(): void {
    const used = new Set(this.database.all<{ hash: string }>(IN_USE).map(({ hash }) => hash));
    const copies = entriesOf(existsSync(this.folder) ? this.folder : undefined);
    for (const { name, path } of copies) if (!used.has(name)) discard(path);
    this.database.change(`DELETE FROM package_chunks WHERE hash NOT IN (${IN_USE})`);
  }

  #pathOf(hash: string, id: string): string {
    return join(this.folder, hash, `${id}.zip`);
  }

  *#chunksOf(hash: string): Generator<Buffer, void> {
    const sql = 'SELECT bytes FROM package_chunks WHERE hash = :hash AND position = :position';
    for (let position = 0, row; (row = this.database.one<{ bytes: ArrayBuffer }>(sql, { hash, position })); position++)
      yield Buffer.from(row.bytes);
  }
}
