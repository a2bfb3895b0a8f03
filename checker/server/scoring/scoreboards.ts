import { isEntered } from '../contests/permissions.js';
import { type Contest, getFreezeTime, hidesResults, isOpen } from '../store/contests.js';
import type { Database } from '../store/database.js';
import type { Account, Users } from '../store/users.js';
import { loadAttempts } from './attempts.js';
import { Board } from './board.js';
import { type Attempt, type Tally, computeTally } from './tally.js';

/** The full view includes the results that the freeze or OI rules hide. */
export type BoardView = 'public' | 'full';

interface Boards extends Record<BoardView, Board> {
  readonly hiddenFrom: number;
}

/** The time from which submissions are pending on the public scoreboard. */
export function getHiddenFrom(contest: Contest): number {
  return hidesResults(contest) ? contest.start : getFreezeTime(contest);
}

/** Each contest's boards, built from the database when first read and then kept up to date. */
export class Scoreboards {
  /** An edited contest is a new object, so its boards are rebuilt. */
  #boards = new WeakMap<Contest, Boards>();

  constructor(
    private readonly database: Database,
    private readonly users: Users,
  ) {}

  getBoard(contest: Contest, view: BoardView): Board {
    const boards = this.#boards.get(contest);
    return (boards?.hiddenFrom === getHiddenFrom(contest) ? boards : this.#build(contest))[view];
  }

  /** One entrant's results, with nothing hidden. It builds no board. */
  computeOwnTally(contest: Contest, user: number, isVirtual: boolean): Tally {
    const attempts = loadAttempts(this.database, contest.id, { user, isVirtual }).get(user) ?? [];
    return computeTally(attempts, { ...contest, hiddenFrom: Infinity });
  }

  /** Call this when one of the user's submissions arrives or gets a new verdict. */
  update(contest: Contest, user: number): void {
    const boards = this.#boards.get(contest);
    const account = boards && this.users.byId(user);
    if (account) this.#updateRow(contest, boards, account, loadAttempts(this.database, contest.id, { user }).get(user));
  }

  /** Discards all boards. Call this when an account's name or role changes. */
  reset(): void {
    this.#boards = new WeakMap();
  }

  #build(contest: Contest): Boards {
    const boards = { public: new Board(contest), full: new Board(contest), hiddenFrom: getHiddenFrom(contest) };
    this.#boards.set(contest, boards);
    const attempts = loadAttempts(this.database, contest.id);
    for (const id of isOpen(contest) ? attempts.keys() : new Set([...(contest.entrants ?? []), ...contest.members])) {
      const account = this.users.byId(id);
      if (account) this.#updateRow(contest, boards, account, attempts.get(id));
    }
    return boards;
  }

  /** Whether an account was a contestant at some time since the start. */
  #wasContestant({ start }: Contest, { id, role }: Account): boolean {
    return (
      role === 'contestant' || this.database.queryNumber('SELECT promoted_at FROM users WHERE id = :id', { id }) > start
    );
  }

  /** An entrant keeps their row even if the account is later disabled or made an admin. */
  #updateRow(contest: Contest, boards: Boards, account: Account, attempts: readonly Attempt[] = []): void {
    const { id, name, displayName } = account;
    if (!isEntered(contest, id)) return;
    if (attempts.length === 0 && (isOpen(contest) || !this.#wasContestant(contest, account))) return;
    const user = { name, displayName };
    const tallyBefore = (time: number): Tally => computeTally(attempts, { hiddenFrom: time, ...contest });
    const tally = tallyBefore(Infinity);
    const hidesSome = attempts.some(({ submittedAt }) => submittedAt >= boards.hiddenFrom);
    boards.full.set(id, { user, tally });
    boards.public.set(id, { user, tally: hidesSome ? tallyBefore(boards.hiddenFrom) : tally });
  }
}
