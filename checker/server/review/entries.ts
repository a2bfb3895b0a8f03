import type { Person, Verdict } from '../api/index.js';
import type { Database } from '../store/database.js';
import { SOLVES } from '../store/submissions.js';
import { nestUser, PERSON_COLUMNS } from '../store/users.js';

/** A contestant's submission in a contest, with the judging that counts. */
export interface Entry {
  readonly id: number;
  readonly userId: number;
  readonly user: Person;
  readonly problem: string;
  readonly language: string;
  readonly submittedAt: number;
  /** It is accepted, with all the points if there are any. */
  readonly solves: boolean;
  /** These are null until it is first judged. */
  readonly judging: number | null;
  readonly verdict: Verdict | null;
  readonly score: number | null;
  readonly startedAt: number | null;
  readonly finishedAt: number | null;
}

/** Oldest first. Those of admins and of virtual participations are left out. */
export function listEntries(database: Database, contest: string): Entry[] {
  const rows = database.queryAll<Omit<Entry, 'user' | 'solves'> & Person & { solves: number }>(
    `SELECT submissions.id, submissions.user_id AS userId, ${PERSON_COLUMNS}, submissions.problem, language, ${SOLVES} AS solves,
       submitted_at AS submittedAt, counted_id AS judging, verdict, score, started_at AS startedAt, finished_at AS finishedAt
     FROM submissions JOIN users ON users.id = submissions.user_id JOIN programs ON programs.id = submissions.program_id
       LEFT JOIN judgings ON judgings.id = counted_id
     WHERE contest = :contest AND ranked ORDER BY submissions.id`,
    { contest },
  );
  return rows.map((row) => ({ ...nestUser(row), solves: row.solves === 1 }));
}
