import Sqlite from 'libsql';

/**
 * Lets one process at a time write or checkpoint a database. SQLite's own lock covers a write, but not the checkpoint
 * that follows its commit. Before SQLite 3.51.3, a commit by another process at that moment can corrupt the file
 * (https://sqlite.org/wal.html#walresetbug), and libsql has 3.45.1.
 *
 * The lock is an exclusive transaction on an empty database, so the kernel releases it however the process ends.
 */
export class WriteLock {
  readonly #sqlite: Sqlite.Database;

  constructor(path: string, waitMs: number) {
    this.#sqlite = new Sqlite(path);
    this.#sqlite.exec(`PRAGMA busy_timeout = ${waitMs}; PRAGMA journal_mode = MEMORY`);
  }

  /** Runs `work` with the lock held. Calls may be nested. */
  hold<Value>(work: () => Value): Value {
    if (this.#sqlite.inTransaction) return work();
    this.#sqlite.exec('BEGIN EXCLUSIVE');
    try {
      return work();
    } finally {
      this.#sqlite.exec('ROLLBACK');
    }
  }

  close(): void {
    this.#sqlite.close();
  }
}
