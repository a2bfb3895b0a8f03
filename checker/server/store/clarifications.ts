import type { Clarification, Person } from '../api/index.js';
import { formatTime } from '../base/time.js';
import type { Database, SqlValues } from './database.js';
import { PERSON_COLUMNS } from './users.js';

export interface StoredClarification extends Clarification {
  readonly contest: string;
  readonly askerId: number | null;
}

interface Row
  extends Person, Pick<StoredClarification, 'id' | 'contest' | 'problem' | 'question' | 'answer' | 'askerId'> {
  readonly createdAt: number;
  readonly answeredAt: number | null;
  readonly public: number;
}

export interface Post {
  readonly contest: string;
  readonly problem: string | null;
  readonly text: string;
}

const IS_UNREAD = `NOT EXISTS (
  SELECT * FROM clarification_reads AS reads WHERE clarification_id = clarifications.id AND user_id = :user
    AND reads.answered_at = coalesce(clarifications.answered_at, 0))`;

export class Clarifications {
  constructor(private readonly database: Database) {}

  listByContest(contest: string): StoredClarification[] {
    return this.#select('contest = :contest ORDER BY clarifications.id DESC', { contest });
  }

  byId(contest: string, id: number): StoredClarification | undefined {
    return this.#select('contest = :contest AND clarifications.id = :id', { contest, id })[0];
  }

  /** The answers to the user's own questions, and all that is public in these contests. */
  listUnreadAnswers(user: number, contests: readonly string[]): StoredClarification[] {
    return this.#select(
      `answer IS NOT NULL AND (asker_id = :user OR public AND contest IN (SELECT value FROM json_each(:contests)))
         AND ${IS_UNREAD} ORDER BY answered_at DESC`,
      { user, contests: JSON.stringify(contests) },
    );
  }

  listUnreadQuestions(user: number): StoredClarification[] {
    return this.#select(`answer IS NULL AND ${IS_UNREAD} ORDER BY clarifications.id DESC`, { user });
  }

  markRead(user: number, items: readonly StoredClarification[]): void {
    this.database.run(
      `INSERT OR REPLACE INTO clarification_reads
       SELECT id, :user, coalesce(answered_at, 0) FROM clarifications WHERE id IN (SELECT value FROM json_each(:ids))`,
      { user, ids: JSON.stringify(items.map(({ id }) => id)) },
    );
  }

  countUnanswered(): number {
    return this.database.queryNumber('SELECT count(*) FROM clarifications WHERE answer IS NULL');
  }

  ask(post: Post, askerId: number): number {
    return this.database.insert(
      `INSERT INTO clarifications (contest, problem, asker_id, question, created_at, public)
       VALUES (:contest, :problem, :askerId, :text, :now, false)`,
      { ...post, askerId, now: Date.now() },
    );
  }

  announce(post: Post): number {
    return this.database.insert(
      `INSERT INTO clarifications (contest, problem, created_at, answer, answered_at, public)
       VALUES (:contest, :problem, :now, :text, :now, true)`,
      { ...post, now: Date.now() },
    );
  }

  /** A new text always gets a later time, which makes it unread again. */
  answer(id: number, text: string, isPublic: boolean): void {
    this.database.run(
      `UPDATE clarifications SET answer = :text, public = :isPublic,
         answered_at = iif(answer IS :text, answered_at, max(:now, coalesce(answered_at, 0) + 1))
       WHERE id = :id`,
      { id, text, now: Date.now(), isPublic: Number(isPublic) },
    );
  }

  #select(condition: string, values: SqlValues): StoredClarification[] {
    const rows = this.database.queryAll<Row>(
      `SELECT clarifications.id, contest, problem, asker_id AS askerId, ${PERSON_COLUMNS}, question,
         created_at AS createdAt, answer, answered_at AS answeredAt, public
       FROM clarifications LEFT JOIN users ON users.id = asker_id WHERE ${condition}`,
      values,
    );
    return rows.map(({ name, displayName, ...row }) => ({
      ...row,
      asker: row.askerId === null ? null : { name, displayName },
      createdAt: formatTime(row.createdAt),
      answeredAt: row.answeredAt === null ? null : formatTime(row.answeredAt),
      public: row.public === 1,
    }));
  }
}
