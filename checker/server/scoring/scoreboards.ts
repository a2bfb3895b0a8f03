import { isEntered } from '../library/permissions.js';
import { type Contest, hiddenFrom, labelOf } from '../store/contests.js';
import type { Database } from '../store/database.js';
import { SOLVES } from '../store/submissions.js';
import type { Account, Users } from '../store/users.js';
import { Board } from './board.js';
import { type Attempt, type Tally, tallyOf } from './tally.js';

/** The full view sees through the freeze. */
export type View = 'public' | 'full';

type AttemptRow = Omit<Attempt, 'solves' | 'groups'> & { user: number; solves: number; groups: string | null };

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
    if (account) this.#tally(contest, account, this.#attempts(contest, user).get(user));
  }

  /** An account's name or role changed. */
  reset(): void {
    this.#boards = new WeakMap();
  }

  #build(contest: Contest): Record<View, Board> {
    const labels = contest.problems.map((problem) => labelOf(contest, problem));
    const boards = { public: new Board(labels), full: new Board(labels) };
    this.#boards.set(contest, boards);
    const attempts = this.#attempts(contest);
    for (const id of contest.entrants ?? attempts.keys()) {
      const account = this.users.byId(id);
      if (account) this.#tally(contest, account, attempts.get(id));
    }
    return boards;
  }

  /** By user. A whole contest is read in the order it is stored, since a query for each user would outrun SQLite's cache. */
  #attempts({ id: contest }: Contest, only?: number): Map<number, Attempt[]> {
    const rows = this.database.all<AttemptRow>(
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
      role === 'contestant' || this.database.number('SELECT promoted_at FROM users WHERE id = :id', { id }) > start
    );
  }

  /** A row stays whatever becomes of its account. */
  #tally(contest: Contest, account: Account, attempts: readonly Attempt[] = []): void {
    const { id, name, displayName } = account;
    if (!isEntered(contest, id)) return;
    if (attempts.length === 0 && !(contest.entrants && this.#wasContestant(contest, account))) return;
    const user = { name, displayName };
    const freeze = hiddenFrom(contest);
    const tallyBefore = (time: number): Tally => tallyOf(attempts, { hiddenFrom: time, ...contest });
    const tally = tallyBefore(Infinity);
    const hidesSome = attempts.some(({ submittedAt }) => submittedAt >= freeze);
    this.of(contest, 'full').set(id, { user, tally });
    this.of(contest, 'public').set(id, { user, tally: hidesSome ? tallyBefore(freeze) : tally });
  }
}
