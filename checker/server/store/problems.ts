import type { Database } from './database.js';

export type ProblemSource = 'catalogue' | 'folder' | 'upload';

/** The `hash` of a problem that was made on the server and has no tests yet. */
export const NO_COPY = '';

export interface ProblemRecord {
  readonly id: string;
  readonly practice: boolean;
  readonly source: ProblemSource;
  /** The hash of the server's copy in `Packages`. */
  readonly hash: string;
  /** True if the server zipped a folder, false if the problem came as an archive. */
  readonly isFolder: boolean;
  /** The time limit that was derived. It counts only if the copy gives none. */
  readonly timeLimit: number | null;
  /** A hash of the original's file metadata, used to detect changes. */
  readonly stamp: string | null;
  /** Its titles in all languages, if they are known. */
  readonly titles: readonly string[] | null;
  /** When it replaced a different problem with the same id, or 0. */
  readonly servedSince: number;
  /** The hash of an admin's edits in `Packages`. */
  readonly editsHash: string | null;
  /** When it last changed in a way that can change verdicts, or 0. */
  readonly changedAt: number;
}

type Row = Omit<ProblemRecord, 'practice' | 'isFolder' | 'titles'> & {
  practice: number;
  isFolder: number;
  titles: string | null;
};

export class ProblemRecords {
  constructor(private readonly database: Database) {}

  all(): ProblemRecord[] {
    const rows = this.database.queryAll<Row>(
      `SELECT id, practice, source, package_hash AS hash, is_folder AS isFolder, time_limit AS timeLimit, stamp, titles,
         served_since AS servedSince, edits_hash AS editsHash, changed_at AS changedAt
       FROM problems WHERE package_hash IS NOT NULL`,
    );
    return rows.map((row) => ({
      ...row,
      practice: row.practice === 1,
      isFolder: row.isFolder === 1,
      titles: JSON.parse(row.titles ?? 'null') as string[] | null,
    }));
  }

  save(record: ProblemRecord): void {
    this.database.run(
      `INSERT OR REPLACE INTO problems
         (id, practice, source, package_hash, is_folder, time_limit, stamp, titles, served_since, edits_hash, changed_at)
       VALUES (:id, :practice, :source, :hash, :isFolder, :timeLimit, :stamp, :titles, :servedSince,
         :editsHash, :changedAt)`,
      {
        ...record,
        practice: Number(record.practice),
        isFolder: Number(record.isFolder),
        titles: JSON.stringify(record.titles),
      },
    );
  }

  /** Deletes all that is stored about a problem, except its zips. */
  remove(id: string): void {
    this.database.transaction(() => {
      this.database.run('DELETE FROM programs WHERE id IN (SELECT program_id FROM judgings WHERE problem = :id)', {
        id,
      });
      for (const table of ['judgings', 'submissions', 'verifications'])
        this.database.run(`DELETE FROM ${table} WHERE problem = :id`, { id });
      this.database.run('DELETE FROM problems WHERE id = :id', { id });
    });
  }

  /** How many submissions have a verdict from before the problem last changed, and wait for no other. */
  countOutdatedVerdicts({ id, changedAt, servedSince }: ProblemRecord): number {
    return this.database.queryNumber(
      `SELECT count(*) FROM submissions JOIN judgings ON judgings.id = latest_id
       WHERE submissions.problem = :id AND submitted_at >= :servedSince AND state <> 'queued' AND started_at < :changedAt`,
      { id, changedAt, servedSince },
    );
  }

  /** The last setting for this id, even if the server no longer has a copy of the problem. */
  isOpenForPractice(id: string): boolean | undefined {
    const row = this.database.queryOne<{ practice: number }>('SELECT practice FROM problems WHERE id = :id', { id });
    return row && row.practice === 1;
  }

  /**
   * In schema 1, the problems under --problems were open without a record. The first start after migrating adds those.
   */
  recordOpenProblems(ids: readonly string[]): void {
    if (this.database.queryNumber('SELECT opens_folder FROM settings') === 0) return;
    this.database.transaction(() => {
      this.database.run('INSERT OR IGNORE INTO problems (id, practice) SELECT value, true FROM json_each(:ids)', {
        ids: JSON.stringify(ids),
      });
      this.database.run('UPDATE settings SET opens_folder = false');
    });
  }
}
