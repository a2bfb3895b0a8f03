/** Who may see what of a problem, and when. Every route and event asks here. */
import { found } from '../refusal.js';
import { type Contest, type Contests, phaseOf } from '../store/contests.js';
import { type Account, isAdmin } from '../store/users.js';
import type { Library, Served } from './library.js';

export function mayEnter({ entrants }: Contest, account: Account | undefined): boolean {
  return account !== undefined && (isAdmin(account) || (entrants?.has(account.id) ?? true));
}

export function seesProblems(contest: Contest, account: Account | undefined): boolean {
  return isAdmin(account) || (mayEnter(contest, account) && phaseOf(contest) !== 'upcoming');
}

export class Permissions {
  constructor(
    private readonly contests: Contests,
    private readonly library: Library,
  ) {}

  /** A contest that has yet to start hides its problems from all but the entrants of one that is running. */
  mayRead({ id, practice }: Served, account: Account | undefined): boolean {
    if (isAdmin(account) || this.runningFor(id, account).length > 0) return true;
    const contests = this.#using(id);
    if (contests.some((contest) => phaseOf(contest) === 'upcoming')) return false;
    return practice || contests.some((contest) => mayEnter(contest, account));
  }

  readable(id: string, account: Account | undefined): Served {
    const served = this.library.byId(id);
    return found(served && this.mayRead(served, account) && served, 'problem');
  }

  /** Whether its editorial, and all that tells of its secret tests or its answers, is withheld. */
  isGuarded(id: string, account: Account | undefined): boolean {
    if (isAdmin(account)) return false;
    const served = this.library.byId(id);
    return !served || !this.mayRead(served, account) || this.#using(id).some((contest) => phaseOf(contest) !== 'ended');
  }

  /** The running contests that have the problem and the contestant. Practice would let them try it with no penalty. */
  runningFor(id: string, account: Account | undefined): Contest[] {
    if (isAdmin(account)) return [];
    return this.#using(id).filter((contest) => phaseOf(contest) === 'running' && mayEnter(contest, account));
  }

  #using(id: string): Contest[] {
    return this.contests.all().filter(({ problems }) => problems.includes(id));
  }
}
