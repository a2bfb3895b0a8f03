import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'libsql';
import { errorMessage, UsageError } from '../../base/errors.js';
import { withFileErrors, displayPath } from '../../base/paths.js';
import { MIGRATIONS } from './migrations/index.js';
import { WriteLock } from './write-lock.js';

export const DATABASE_NAME = 'grundy.db';
const BUSY_TIMEOUT_MS = 5000;

/** No booleans: the driver can't bind them. */
export type SqlValues = Readonly<Record<string, string | number | Buffer | null>>;

/** One SQLite file. Statements use named parameters, such as `:id`, and are prepared only once. */
export class Database {
  readonly #sqlite: Sqlite.Database;
  readonly #statements = new Map<string, Sqlite.Statement>();

  constructor(
    path: string,
    waitMs = BUSY_TIMEOUT_MS,
    private readonly lock?: WriteLock,
  ) {
    this.#sqlite = new Sqlite(path);
    this.#sqlite.exec(`PRAGMA busy_timeout = ${waitMs}`);
  }

  queryAll<Row>(sql: string, values: SqlValues = {}): Row[] {
    return this.#prepare(sql).all(values) as Row[];
  }

  // eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters -- only the caller knows its columns
  queryOne<Row>(sql: string, values?: SqlValues): Row | undefined {
    // The driver's get() leaves the statement open, which holds a read lock on the write-ahead log.
    return this.queryAll<Row>(sql, values)[0];
  }

  /** Returns the first column of the first row, or 0. */
  queryNumber(sql: string, values?: SqlValues): number {
    return Object.values(this.queryOne<Record<string, number | null>>(sql, values) ?? {})[0] ?? 0;
  }

  /** Returns how many rows changed. */
  run(sql: string, values: SqlValues = {}): number {
    return this.#write(() => this.#prepare(sql).run(values)).changes;
  }

  /** Returns the new row's id. */
  insert(sql: string, values: SqlValues): number {
    return Number(this.#write(() => this.#prepare(sql).run(values)).lastInsertRowid);
  }

  execute(script: string): void {
    this.#write(() => this.#sqlite.exec(script));
  }

  /** Runs `work` atomically, and returns once it is on disk. A nested call joins the outer transaction. */
  transaction<Value>(work: () => Value): Value {
    return this.#isInTransaction() ? work() : this.#write(() => this.#commit(work));
  }

  close(): void {
    this.#sqlite.close();
    this.lock?.close();
  }

  #write<Value>(work: () => Value): Value {
    return this.lock ? this.lock.hold(work) : work();
  }

  #commit<Value>(work: () => Value): Value {
    this.execute('BEGIN IMMEDIATE');
    try {
      const value = work();
      this.execute('COMMIT');
      return value;
    } finally {
      // On a full disk SQLite has rolled back by itself, and doing so again would hide the cause.
      if (this.#isInTransaction()) this.execute('ROLLBACK');
    }
  }

  #isInTransaction(): boolean {
    return this.#sqlite.inTransaction;
  }

  #prepare(sql: string): Sqlite.Statement {
    const statement = this.#statements.get(sql) ?? this.#sqlite.prepare(sql);
    this.#statements.set(sql, statement);
    return statement;
  }
}

export function readSchemaVersion(database: Database): number {
  const version = database.queryNumber('PRAGMA user_version');
  if (version > MIGRATIONS.length) throw new Error('a newer Grundy wrote it');
  return version;
}

function migrate(database: Database): void {
  if (readSchemaVersion(database) === MIGRATIONS.length) return;
  database.transaction(() => {
    for (const migration of MIGRATIONS.slice(readSchemaVersion(database))) database.execute(migration);
    database.execute(`PRAGMA user_version = ${MIGRATIONS.length}`);
  });
}

export function makeDataFolder(folder: string): void {
  withFileErrors(folder, () => mkdirSync(folder, { recursive: true, mode: 0o700 }));
}

export function requireDatabase(folder: string): void {
  if (!existsSync(join(folder, DATABASE_NAME)))
    throw new UsageError(`${displayPath(folder)}: no server has kept its data here`);
}

/** Opens a data folder's database, creating or migrating it if necessary. Several processes may have it open. */
export function openDatabase(folder: string): Database {
  makeDataFolder(folder);
  const path = join(folder, DATABASE_NAME);
  try {
    const database = new Database(path, BUSY_TIMEOUT_MS, new WriteLock(join(folder, 'write.lock'), BUSY_TIMEOUT_MS));
    database.execute('PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON');
    migrate(database);
    return database;
  } catch (error) {
    throw new UsageError(`${displayPath(path)}: ${errorMessage(error)}`);
  }
}

/** Stops a second server from using the folder. The kernel releases the lock however the process ends. */
export function lockDataFolder(folder: string): Database {
  makeDataFolder(folder);
  const lock = new Database(join(folder, 'server.lock'), 1000);
  try {
    lock.execute('PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE');
    return lock;
  } catch (error) {
    throw new UsageError(`${displayPath(folder)}: another server is using it (${errorMessage(error)})`);
  }
}
