import type { Database } from './database.js';

/** What an admin has uploaded or set. A problem on the disk has no record until then. */
export interface ProblemRecord {
  readonly id: string;
  readonly practice: boolean;
  readonly packageHash: string | null;
  readonly timeLimit: number | null;
}

export class ProblemRecords {
  constructor(private readonly database: Database) {}

  all(): ProblemRecord[] {
    return this.database
      .all<ProblemRecord>('SELECT id, practice, package_hash AS packageHash, time_limit AS timeLimit FROM problems')
      .map((row) => ({ ...row, practice: Number(row.practice) === 1 }));
  }

  save(record: ProblemRecord): void {
    this.database.change('INSERT OR REPLACE INTO problems VALUES (:id, :practice, :packageHash, :timeLimit)', {
      ...record,
      practice: Number(record.practice),
    });
  }

  setPractice(id: string, practice: boolean): void {
    this.database.change(
      'INSERT INTO problems (id, practice) VALUES (:id, :practice) ON CONFLICT DO UPDATE SET practice = :practice',
      { id, practice: Number(practice) },
    );
  }
}
