import type { Judging, ParsedInput, Person, Standing, SubmissionSummary } from '../api/index.js';
import type { Outcome } from '../judging/request.js';
import { formatTime } from '../base/time.js';
import type { Database, SqlValues } from './database.js';
import { toNameKey, PERSON_COLUMNS, nestUser } from './users.js';

export interface StoredSubmission extends SubmissionSummary {
  readonly userId: number;
  /** The judging that its status and verdict are from. */
  readonly judgingId: number;
}

export interface RankedSubmission {
  readonly user: number;
  readonly problem: string;
  readonly submittedAt: number;
}

type Row = Omit<StoredSubmission, 'user' | 'submittedAt'> & Person & { submittedAt: number };
type Filter = Omit<ParsedInput<'GET /api/v1/submissions', 'query'>, 'title'> & {
  readonly problems?: readonly string[];
};

const IS_SHOWN = "coalesce(contest, '') NOT IN (SELECT value FROM json_each(:hidden))";

const FILTERS = {
  user: 'submissions.user_id = (SELECT id FROM users WHERE name_key = :user)',
  problem: 'submissions.problem = :problem',
  problems: 'submissions.problem IN (SELECT value FROM json_each(:problems))',
  contest: 'contest = :contest',
  verdict: `verdict = :verdict AND (verdict = 'CE' OR ${IS_SHOWN})`,
  before: 'submissions.id < :before',
};

/**
 * SQL for whether a row of `judgings` solves its problem. A scoring problem may give AC with only part of the points.
 */
export const SOLVES = "coalesce(verdict = 'AC' AND coalesce(score >= max_score - 1e-9, true), false)";

/** Queries submissions. queue/ creates and updates them. */
export class Submissions {
  constructor(private readonly database: Database) {}

  /** Returns the submission with the result of its latest judging, or of the given one. */
  byId(id: number, judging: number | null = null): StoredSubmission | undefined {
    const joined = "coalesce(:judging, latest_id) AND submission_id = submissions.id AND lane <> 'shrink'";
    return this.#select(joined, "submissions.id = :id AND state <> 'cancelled'", { id, judging })[0];
  }

  /** `hidden` are the contests whose results the caller may not see. A filter by verdict finds nothing in them. */
  list(filter: Filter, hidden: readonly string[]): StoredSubmission[] {
    const conditions = Object.entries(FILTERS).flatMap(([key, sql]) =>
      filter[key as keyof Filter] === undefined ? [] : [sql],
    );
    const values = {
      ...filter,
      user: toNameKey(filter.user ?? ''),
      problems: JSON.stringify(filter.problems ?? []),
      hidden: JSON.stringify(hidden),
    };
    return this.#select(
      'latest_id',
      `${['true', ...conditions].join(' AND ')} ORDER BY submissions.id DESC LIMIT :limit`,
      values,
    );
  }

  byIdempotencyKey(user: number, key: string): StoredSubmission | undefined {
    return this.#select('latest_id', 'submissions.user_id = :user AND idempotency_key = :key', { user, key })[0];
  }

  countByContest(contest: string): number {
    return this.database.queryNumber('SELECT count(*) FROM submissions WHERE contest = :contest', { contest });
  }

  countByProblem(problem: string): number {
    return this.database.queryNumber('SELECT count(*) FROM submissions WHERE problem = :problem', { problem });
  }

  /** Whether anyone submitted the problem who was a contestant then, or is one now. */
  hasContestantSubmissions(problem: string): boolean {
    const sql = `SELECT EXISTS (SELECT * FROM submissions JOIN users ON users.id = user_id
      WHERE problem = :problem AND (ranked OR is_virtual OR role <> 'admin'))`;
    return this.database.queryNumber(sql, { problem }) === 1;
  }

  /** The contest's submissions that were made by contestants. */
  listRanked(contest: string): RankedSubmission[] {
    return this.database.queryAll(
      'SELECT user_id AS user, problem, submitted_at AS submittedAt FROM submissions WHERE contest = :contest AND ranked',
      { contest },
    );
  }

  /** The contests in which the user has submitted the problem since a time. */
  listContestsTried(user: number, problem: string, since: number): string[] {
    const rows = this.database.queryAll<{ contest: string }>(
      `SELECT DISTINCT contest FROM submissions
       WHERE user_id = :user AND problem = :problem AND submitted_at >= :since AND contest IS NOT NULL`,
      { user, problem, since },
    );
    return rows.map(({ contest }) => contest);
  }

  /** The contests in which the user has submitted anything. */
  listContestsEntered(user: number): string[] {
    const sql = 'SELECT DISTINCT contest FROM submissions WHERE user_id = :user AND contest IS NOT NULL';
    return this.database.queryAll<{ contest: string }>(sql, { user }).map(({ contest }) => contest);
  }

  getSource({ id }: { readonly id: number }): string {
    const sql = 'SELECT source FROM submissions JOIN programs ON programs.id = program_id WHERE submissions.id = :id';
    return this.database.queryOne<{ source: string }>(sql, { id })?.source ?? '';
  }

  getOutcome(judging: number): Outcome | undefined {
    const sql = 'SELECT outcome FROM judgings WHERE id = :judging AND outcome IS NOT NULL';
    const row = this.database.queryOne<{ outcome: string }>(sql, { judging });
    return row && (JSON.parse(row.outcome) as Outcome);
  }

  /** The judging that searches for a counterexample to the submission's verdict, if one was queued. */
  findShrinkJudging({ id, judgingId }: StoredSubmission): { id: number; state: string } | undefined {
    return this.database.queryOne(
      "SELECT id, state FROM judgings WHERE submission_id = :id AND lane = 'shrink' AND earlier_id = :judgingId",
      { id, judgingId },
    );
  }

  listJudgings(id: number): Judging[] {
    const rows = this.database.queryAll<Omit<Judging, 'finishedAt'> & { finishedAt: number }>(
      `SELECT id, rejudge_id AS rejudge, finished_at AS finishedAt, verdict, score FROM judgings
       WHERE submission_id = :id AND state = 'done' AND lane <> 'shrink' ORDER BY id`,
      { id },
    );
    return rows.map((row) => ({ ...row, finishedAt: formatTime(row.finishedAt) }));
  }

  /** The user's standing on each problem, over all their submissions or only those in one contest. */
  getStandings(user: number, contest: string | null, hidden: readonly string[]): Map<string, Standing> {
    const rows = this.database.queryAll<{ problem: string; solved: number }>(
      `SELECT submissions.problem, max(${SOLVES} AND ${IS_SHOWN}) AS solved
       FROM submissions LEFT JOIN judgings ON judgings.id = counted_id
       WHERE submissions.user_id = :user AND (:contest IS NULL OR contest = :contest) GROUP BY 1`,
      { user, contest, hidden: JSON.stringify(hidden) },
    );
    return new Map(rows.map(({ problem, solved }) => [problem, solved ? 'solved' : 'tried']));
  }

  countJudgeErrors(): number {
    return this.database.queryNumber(
      `SELECT count(*) FROM judgings CROSS JOIN submissions ON submissions.id = submission_id
       WHERE verdict = 'JE' AND latest_id = judgings.id`,
    );
  }

  #select(judging: string, condition: string, values: SqlValues): StoredSubmission[] {
    const rows = this.database.queryAll<Row>(
      `SELECT submissions.id, submissions.user_id AS userId, ${PERSON_COLUMNS}, submissions.problem, contest, language,
         submitted_at AS submittedAt, judgings.id AS judgingId, state AS status, verdict, score,
         max_score AS maxScore, cpu_ms AS cpuMs, memory_kb AS memoryKb
       FROM submissions CROSS JOIN judgings ON judgings.id = ${judging}
         JOIN users ON users.id = submissions.user_id JOIN programs ON programs.id = submissions.program_id
       WHERE ${condition}`,
      values,
    );
    return rows.map((row) => ({ ...nestUser(row), submittedAt: formatTime(row.submittedAt) }));
  }
}
