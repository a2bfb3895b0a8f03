/** Who may see what of a problem or a contest, and when. Every route and event asks here. */
import { found } from '../refusal.js';
import { type Contest, type Contests, phaseOf } from '../store/contests.js';
import type { Submissions } from '../store/submissions.js';
import { type Account, isAdmin } from '../store/users.js';
import type { Library, Served } from './library.js';

export function isEntered({ entrants, disqualified }: Contest, user: number): boolean {
  return (entrants?.has(user) ?? true) && !disqualified.has(user);
}

export function mayEnter(contest: Contest, account: Account | undefined): boolean {
  return account !== undefined && (isAdmin(account) || isEntered(contest, account.id));
}

export function seesProblems(contest: Contest, account: Account | undefined): boolean {
  return isAdmin(account) || (mayEnter(contest, account) && phaseOf(contest) !== 'upcoming');
}

export function seesScoreboard(contest: Contest, account: Account | undefined): boolean {
  return contest.public || mayEnter(contest, account);
}

/** A contest that ended before this problem took its id had a different one. */
export function hasProblem(contest: Contest, { id, servedSince }: Served): boolean {
  return contest.problems.includes(id) && contest.end > servedSince;
}

export class Permissions {
  constructor(
    private readonly contests: Contests,
    private readonly library: Library,
    private readonly submissions: Submissions,
  ) {}

  /** A contest that has yet to start hides its problems from all but the entrants of one that is running. */
  mayRead(served: Served, account: Account | undefined): boolean {
    if (isAdmin(account) || this.runningFor(served.id, account).length > 0) return true;
    const contests = this.#using(served.id);
    if (contests.some((contest) => phaseOf(contest) === 'upcoming')) return false;
    return served.practice || contests.some((contest) => hasProblem(contest, served) && mayEnter(contest, account));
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

  /** While a contest has the problem, practice would give an entrant, or their second account, verdicts for free. */
  mayPractise(id: string, account: Account | undefined): boolean {
    return isAdmin(account) || this.#using(id).every((contest) => phaseOf(contest) !== 'running');
  }

  /** The running contests that have the problem and the contestant. */
  runningFor(id: string, account: Account | undefined): Contest[] {
    if (isAdmin(account)) return [];
    return this.#using(id).filter((contest) => phaseOf(contest) === 'running' && mayEnter(contest, account));
  }

  /**
   * The contests in which the contestant may submit the problem now. Where several run at once, a try in one must not
   * be free in another. So one that lists them goes before one that is open to all, and their first try settles it.
   */
  contestsTaking(id: string, account: Account | undefined): Contest[] {
    const running = this.runningFor(id, account);
    if (!account || running.length < 2) return running;
    const listing = running.filter(({ entrants }) => entrants !== null);
    const candidates = listing.length > 0 ? listing : running;
    const overlapStart = Math.max(...candidates.map(({ start }) => start));
    const tried = this.submissions.contestsTried(account.id, id, overlapStart);
    const chosen = candidates.filter((contest) => tried.includes(contest.id));
    return chosen.length > 0 ? chosen : candidates;
  }

  #using(id: string): Contest[] {
    return this.contests.all().filter(({ problems }) => problems.includes(id));
  }
}
