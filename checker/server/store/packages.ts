import { randomUUID } from 'node:crypto';
import { createReadStream, existsSync } from 'node:fs';
import { mkdir, open, rename, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { MIB } from '../../base/limits.js';
import { listEntries } from '../../base/listing.js';
import { tryStat } from '../../base/paths.js';
import { discard } from '../../base/scratch.js';
import { computeFileHash } from '../base/file-hash.js';
import type { Database } from './database.js';

const IN_USE = `SELECT package_hash AS hash FROM problems WHERE package_hash IS NOT NULL
  UNION SELECT edits_hash FROM problems WHERE edits_hash IS NOT NULL`;

/**
 * The zipped copies of the server's problems and their edits, by hash. They are stored in the database so that a backup
 * is one file, and mirrored as files for judging.
 */
export class Packages {
  constructor(
    private readonly database: Database,
    /** The folder of the mirrored files. */
    private readonly folder: string,
  ) {}

  /** Gives `work` a path at which to write a file for `moveIn`. */
  async withTemporaryFile<Value>(work: (file: string) => Promise<Value>): Promise<Value> {
    await mkdir(this.folder, { recursive: true });
    const file = join(this.folder, randomUUID());
    return work(file).finally(() => discard(file));
  }

  /** Stores the file that `write` makes, and returns its hash. */
  add(id: string, write: (file: string) => Promise<void>): Promise<string> {
    return this.withTemporaryFile(async (file) => {
      await write(file);
      const hash = await this.moveIn(file, id);
      await this.saveToDatabase(hash, id);
      return hash;
    });
  }

  /** Moves a file into the folder, and returns its hash. */
  async moveIn(file: string, id: string): Promise<string> {
    const hash = await computeFileHash(file);
    const handle = await open(file);
    await handle.sync().finally(() => handle.close());
    await mkdir(join(this.folder, hash), { recursive: true });
    await rename(file, this.getPath(hash, id));
    return hash;
  }

  removeFile(hash: string, id: string): void {
    discard(this.getPath(hash, id));
  }

  /** Copies a file from the folder into the database in chunks, so that other requests are not blocked. */
  async saveToDatabase(hash: string, id: string): Promise<void> {
    let position = 0;
    for await (const bytes of createReadStream(this.getPath(hash, id), {
      highWaterMark: MIB,
    }) as AsyncIterable<Buffer>) {
      const sql = 'INSERT OR IGNORE INTO package_chunks VALUES (:hash, :position, :bytes)';
      this.database.run(sql, { hash, position: position++, bytes });
    }
  }

  /** Rewrites the file from the database if it is missing or truncated, and returns its path. */
  async restoreFile(hash: string, id: string): Promise<string> {
    const path = this.getPath(hash, id);
    const size = this.database.queryNumber('SELECT sum(length(bytes)) FROM package_chunks WHERE hash = :hash', {
      hash,
    });
    if (tryStat(path)?.size === size) return path;
    await this.withTemporaryFile(async (draft) => {
      await writeFile(draft, this.#readChunks(hash), { flush: true });
      await mkdir(dirname(path), { recursive: true });
      await rename(draft, path);
    });
    return path;
  }

  getPath(hash: string, id: string): string {
    return join(this.folder, hash, `${id}.zip`);
  }

  /** Finds a file with this hash, whatever its problem id. */
  findFile(hash: string): string | undefined {
    const folder = join(this.folder, hash);
    return existsSync(folder) ? listEntries(folder)[0]?.path : undefined;
  }

  /** Deletes the copies that no problem refers to: those that were replaced or only partly stored. */
  prune(): void {
    const used = new Set(this.database.queryAll<{ hash: string }>(IN_USE).map(({ hash }) => hash));
    const copies = listEntries(existsSync(this.folder) ? this.folder : undefined);
    for (const { name, path } of copies) if (!used.has(name)) discard(path);
    this.pruneDatabase();
  }

  /** Like `prune`, but it keeps the files, which a judging or a worker may still be reading. */
  pruneDatabase(): void {
    this.database.run(`DELETE FROM package_chunks WHERE hash NOT IN (${IN_USE})`);
  }

  *#readChunks(hash: string): Generator<Buffer, void> {
    const sql = 'SELECT bytes FROM package_chunks WHERE hash = :hash AND position = :position';
    for (
      let position = 0, row;
      (row = this.database.queryOne<{ bytes: ArrayBuffer }>(sql, { hash, position }));
      position++
    )
      yield Buffer.from(row.bytes);
  }
}
