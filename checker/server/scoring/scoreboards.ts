import { isEntered } from '../contests/permissions.js';
import { type Contest, getFreezeTime, getLabel } from '../store/contests.js';
import type { Database } from '../store/database.js';
import { SOLVES } from '../store/submissions.js';
import type { Account, Users } from '../store/users.js';
import { Board } from './board.js';
import { type Attempt, type Tally, computeTally } from './tally.js';

/** The full view includes the results that the freeze hides. */
export type BoardView = 'public' | 'full';

type AttemptRow = Omit<Attempt, 'solves' | 'groups'> & { user: number; solves: number; groups: string | null };

/** Each contest's boards, built from the database when first read and then kept up to date. */
export class Scoreboards {
  /** An edited contest is a new object, so its boards are rebuilt. */
  #boards = new WeakMap<Contest, Record<BoardView, Board>>();

  constructor(
    private readonly database: Database,
    private readonly users: Users,
  ) {}

  getBoard(contest: Contest, view: BoardView): Board {
    return (this.#boards.get(contest) ?? this.#build(contest))[view];
  }

  /** Call this when one of the user's submissions arrives or gets a new verdict. */
  update(contest: Contest, user: number): void {
    const account = this.#boards.has(contest) && this.users.byId(user);
    if (account) this.#updateRow(contest, account, this.#loadAttempts(contest, user).get(user));
  }

  /** Discards all boards. Call this when an account's name or role changes. */
  reset(): void {
    this.#boards = new WeakMap();
  }

  #build(contest: Contest): Record<BoardView, Board> {
    const labels = contest.problems.map((problem) => getLabel(contest, problem));
    const boards = { public: new Board(labels), full: new Board(labels) };
    this.#boards.set(contest, boards);
    const attempts = this.#loadAttempts(contest);
    for (const id of contest.entrants ?? attempts.keys()) {
      const account = this.users.byId(id);
      if (account) this.#updateRow(contest, account, attempts.get(id));
    }
    return boards;
  }

  /**
   * Returns attempts by user. A whole contest is read with one query in storage order, because a query for each user
   * would thrash SQLite's page cache.
   */
  #loadAttempts({ id: contest }: Contest, only?: number): Map<number, Attempt[]> {
    const rows = this.database.queryAll<AttemptRow>(
      `SELECT submissions.id, submissions.user_id AS user, submissions.problem, submitted_at AS submittedAt,
         verdict, ${SOLVES} AS solves, score, max_score AS maxScore, groups
       FROM submissions LEFT JOIN judgings ON judgings.id = counted_id
       WHERE contest = :contest AND ranked ${only === undefined ? '' : 'AND submissions.user_id = :only'} ORDER BY submissions.id`,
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

  /** Whether an account was a contestant at some time since the start. */
  #wasContestant({ start }: Contest, { id, role }: Account): boolean {
    return (
      role === 'contestant' || this.database.queryNumber('SELECT promoted_at FROM users WHERE id = :id', { id }) > start
    );
  }

  /** An entrant keeps their row even if the account is later disabled or made an admin. */
  #updateRow(contest: Contest, account: Account, attempts: readonly Attempt[] = []): void {
    const { id, name, displayName } = account;
    if (!isEntered(contest, id)) return;
    if (attempts.length === 0 && !(contest.entrants && this.#wasContestant(contest, account))) return;
    const user = { name, displayName };
    const freeze = getFreezeTime(contest);
    const tallyBefore = (time: number): Tally => computeTally(attempts, { hiddenFrom: time, ...contest });
    const tally = tallyBefore(Infinity);
    const hidesSome = attempts.some(({ submittedAt }) => submittedAt >= freeze);
    this.getBoard(contest, 'full').set(id, { user, tally });
    this.getBoard(contest, 'public').set(id, { user, tally: hidesSome ? tallyBefore(freeze) : tally });
  }
}
