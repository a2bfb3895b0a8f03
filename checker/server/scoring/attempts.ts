import type { Database } from '../store/database.js';
import { SOLVES } from '../store/submissions.js';
import type { Attempt } from './tally.js';

type AttemptRow = Omit<Attempt, 'solves' | 'groups'> & { user: number; solves: number; groups: string | null };

interface Selection {
  readonly user?: number;
  /** Those of a virtual participation, in place of the ranked ones. */
  readonly isVirtual?: boolean;
}

/**
 * Returns a contest's attempts by user. A whole contest is read with one query in storage order, because a query for
 * each user would thrash SQLite's page cache.
 */
export function loadAttempts(
  database: Database,
  contest: string,
  { user: only, isVirtual }: Selection = {},
): Map<number, Attempt[]> {
  const rows = database.queryAll<AttemptRow>(
    `SELECT submissions.id, submissions.user_id AS user, submissions.problem, submitted_at AS submittedAt,
       verdict, ${SOLVES} AS solves, score, max_score AS maxScore, groups
     FROM submissions LEFT JOIN judgings ON judgings.id = counted_id
     WHERE contest = :contest AND ${isVirtual ? 'is_virtual' : 'ranked'}
       ${only === undefined ? '' : 'AND submissions.user_id = :only'}
     ORDER BY submissions.id`,
    only === undefined ? { contest } : { contest, only },
  );
  const byUser = new Map<number, Attempt[]>();
  for (const { id, user, problem, submittedAt, verdict, solves, score, maxScore, groups } of rows) {
    const own = byUser.get(user) ?? [];
    const points = JSON.parse(groups ?? '[]') as Attempt['groups'];
    own.push({ id, problem, submittedAt, verdict, solves: solves === 1, score, maxScore, groups: points });
    byUser.set(user, own);
  }
  return byUser;
}
