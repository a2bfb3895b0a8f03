import { type Contest, hiddenFrom } from '../store/contests.js';
import type { Database } from '../store/database.js';
import { SOLVES } from '../store/submissions.js';
import type { Account, Users } from '../store/users.js';
import { Board } from './board.js';
import { type Attempt, tallyOf } from './tally.js';

/** The full view sees through the freeze. */
export type View = 'public' | 'full';

type AttemptRow = Omit<Attempt, 'solves' | 'groups'> & { solves: number; groups: string | null };

/** Each contest's boards, built from the database when first read and then kept up to date. */
export class Scoreboards {
  /** A contest that is changed is a new object, so its boards are built anew. */
  #boards = new WeakMap<Contest, Record<View, Board>>();

  constructor(
    private readonly database: Database,
    private readonly users: Users,
  ) {}

  of(contest: Contest, view: View): Board {
    return (this.#boards.get(contest) ?? this.#build(contest))[view];
  }

  /** One of the user's submissions is new, or has a new verdict. */
  update(contest: Contest, user: number): void {
    const account = this.#boards.has(contest) && this.users.byId(user);
    if (account) this.#tally(contest, account);
  }

  /** An account's name or role changed. */
  reset(): void {
    this.#boards = new WeakMap();
  }

  #build(contest: Contest): Record<View, Board> {
    const boards = { public: new Board(contest.problems.length), full: new Board(contest.problems.length) };
    this.#boards.set(contest, boards);
    const sql = 'SELECT DISTINCT user_id AS id FROM submissions WHERE contest = :contest';
    const ids = contest.entrants ?? this.database.all<{ id: number }>(sql, { contest: contest.id }).map(({ id }) => id);
    for (const id of ids) this.update(contest, id);
    return boards;
  }

  #tally(contest: Contest, { id, name, displayName, role, disabled }: Account): void {
    if (role !== 'contestant' || disabled || contest.entrants?.has(id) === false) return;
    const attempts = this.database
      .all<AttemptRow>(
        `SELECT submissions.id, submissions.problem, submitted_at AS submittedAt, verdict, ${SOLVES} AS solves, score, groups
         FROM submissions LEFT JOIN judgings ON judgings.id = counted_id
         WHERE contest = :contest AND submissions.user_id = :id ORDER BY submissions.id`,
        { contest: contest.id, id },
      )
      .map((row) => ({
        ...row,
        solves: row.solves === 1,
        groups: JSON.parse(row.groups ?? '[]') as Attempt['groups'],
      }));
    for (const view of ['public', 'full'] as const) {
      const tally = tallyOf(attempts, { ...contest, hiddenFrom: view === 'full' ? Infinity : hiddenFrom(contest) });
      this.of(contest, view).set(id, { user: { name, displayName }, tally });
    }
  }
}
