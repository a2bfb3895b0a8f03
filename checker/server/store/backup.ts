import { closeSync, existsSync, fsyncSync, openSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { errorMessage, UsageError } from '../../base/errors.js';
import { isWithin, withFileErrors, displayPath, tryStat } from '../../base/paths.js';
import { Database, DATABASE_NAME, makeDataFolder, requireDatabase, readSchemaVersion } from './database.js';

function flush(path: string): void {
  const file = openSync(path, 'r');
  fsyncSync(file);
  closeSync(file);
}

function hasGrundySchema(database: Database): boolean {
  const tables = "SELECT count(*) FROM sqlite_schema WHERE name IN ('judgings', 'package_chunks')";
  return database.queryNumber(tables) === 2;
}

function isGrundyDatabase(file: string): boolean {
  let database: Database | undefined;
  try {
    // With immutable=1, SQLite neither changes the file nor creates others beside it.
    database = new Database(`${pathToFileURL(file).href}?immutable=1`);
    return hasGrundySchema(database);
  } catch {
    return false;
  } finally {
    database?.close();
  }
}

/** A live database has the same schema as a backup, so it is recognised by its name. */
function isBackup(file: string): boolean {
  return basename(file) !== DATABASE_NAME && isGrundyDatabase(file);
}

/** Atomically writes a consistent snapshot of a database that may be in use. */
function copyDatabase(from: string, to: string): void {
  const draft = `${to}.${process.pid}.part`;
  // Keep it private, because it holds password hashes and secret tests.
  withFileErrors(to, () => writeFileSync(draft, '', { mode: 0o600 }));
  try {
    const database = new Database(resolve(from));
    if (readSchemaVersion(database) === 0 || !hasGrundySchema(database)) throw new Error("it is not Grundy's");
    database.run('VACUUM INTO :draft', { draft: resolve(draft) });
    database.close();
    flush(draft);
    renameSync(draft, to);
    flush(dirname(to));
  } catch (error) {
    rmSync(draft, { force: true });
    throw new UsageError(`cannot copy ${displayPath(from)} to ${displayPath(to)}: ${errorMessage(error)}`);
  }
}

export function backUp(folder: string, file: string): void {
  requireDatabase(folder);
  if (isWithin(resolve(folder), resolve(file))) throw new UsageError(`${file}: a backup goes outside the data folder`);
  const existing = tryStat(file);
  if (existing && !(existing.isFile() && (existing.size === 0 || isBackup(file))))
    throw new UsageError(`${file}: it exists and is not a backup, so it is not overwritten. Give another name.`);
  copyDatabase(join(folder, DATABASE_NAME), file);
}

export function restore(file: string, folder: string): void {
  const path = join(folder, DATABASE_NAME);
  if (!tryStat(file)?.isFile()) throw new UsageError(`${file}: no such file`);
  if (!isGrundyDatabase(file)) throw new UsageError(`${file}: it is not a Grundy backup, or is damaged`);
  // SQLite would replay a leftover write-ahead log into the restored database.
  if ([path, `${path}-wal`].some(existsSync))
    throw new UsageError(`${displayPath(folder)}: it holds data already. Restore into a new folder.`);
  makeDataFolder(folder);
  copyDatabase(file, path);
}
