import type { Clarification, Person } from '../api/index.js';
import { formatTime } from '../base/time.js';
import type { Database, SqlValues } from './database.js';
import { PERSON_COLUMNS } from './users.js';

export interface StoredClarification extends Clarification {
  readonly askerId: number | null;
}

interface Row extends Person, Pick<StoredClarification, 'id' | 'problem' | 'question' | 'answer' | 'askerId'> {
  readonly createdAt: number;
  readonly answeredAt: number | null;
  readonly public: number;
}

export interface Post {
  readonly contest: string;
  readonly problem: string | null;
  readonly text: string;
}

export class Clarifications {
  constructor(private readonly database: Database) {}

  listByContest(contest: string): StoredClarification[] {
    return this.#select('contest = :contest ORDER BY clarifications.id DESC', { contest });
  }

  byId(contest: string, id: number): StoredClarification | undefined {
    return this.#select('contest = :contest AND clarifications.id = :id', { contest, id })[0];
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

  answer(id: number, text: string, isPublic: boolean): void {
    this.database.run(
      'UPDATE clarifications SET answer = :text, answered_at = :now, public = :isPublic WHERE id = :id',
      { id, text, now: Date.now(), isPublic: Number(isPublic) },
    );
  }

  #select(condition: string, values: SqlValues): StoredClarification[] {
    const rows = this.database.queryAll<Row>(
      `SELECT clarifications.id, problem, asker_id AS askerId, ${PERSON_COLUMNS}, question, created_at AS createdAt,
         answer, answered_at AS answeredAt, public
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
