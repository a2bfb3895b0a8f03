import type { Person, Rejudge, RejudgeScope, RejudgeSummary } from '../api/index.js';
import { formatTime } from '../base/time.js';
import type { Database, SqlValues } from './database.js';
import type { Submissions } from './submissions.js';
import { PERSON_COLUMNS } from './users.js';

type Row = Omit<RejudgeSummary, 'scope' | 'by' | 'createdAt'> & Person & { scope: string; createdAt: number };

const PAIRS = 'judgings AS later LEFT JOIN judgings AS earlier ON earlier.id = later.earlier_id';
const CHANGED =
  'later.verdict <> earlier.verdict OR (later.verdict IS NOT NULL AND earlier.id AND later.score IS NOT earlier.score)';

/** Queries rejudges. queue/intake.ts creates them. */
export class Rejudges {
  constructor(
    private readonly database: Database,
    private readonly submissions: Submissions,
  ) {}

  all(): RejudgeSummary[] {
    return this.#select('true');
  }

  byId(id: number): RejudgeSummary | undefined {
    return this.#select('rejudges.id = :id', { id })[0];
  }

  listChanges(id: number): Rejudge['changes'] {
    const rows = this.database.queryAll<{ submission: number; earlier: number; later: number }>(
      `SELECT later.submission_id AS submission, earlier.id AS earlier, later.id AS later FROM ${PAIRS}
       WHERE later.rejudge_id = :id AND (${CHANGED}) ORDER BY 1`,
      { id },
    );
    return rows.flatMap((row) => {
      const submission = this.submissions.byId(row.submission);
      const [before, after] = this.submissions
        .listJudgings(row.submission)
        .filter((judging) => [row.earlier, row.later].includes(judging.id));
      return submission && before && after ? [{ submission, before, after }] : [];
    });
  }

  #select(condition: string, values?: SqlValues): RejudgeSummary[] {
    const rows = this.database.queryAll<Row>(
      `SELECT rejudges.id, scope, ${PERSON_COLUMNS}, created_at AS createdAt, count(*) AS total,
         sum(later.state IN ('done', 'cancelled')) AS done, sum(later.state = 'cancelled') AS superseded,
         count(*) FILTER (WHERE ${CHANGED}) AS changed
       FROM ${PAIRS} JOIN rejudges ON rejudges.id = later.rejudge_id JOIN users ON users.id = rejudges.user_id
       WHERE ${condition} GROUP BY rejudges.id ORDER BY rejudges.id DESC`,
      values,
    );
    return rows.map(({ name, displayName, ...row }) => ({
      ...row,
      scope: JSON.parse(row.scope) as RejudgeScope,
      by: { name, displayName },
      createdAt: formatTime(row.createdAt),
    }));
  }
}
