/** Who may see what of a problem or a contest, and when. Every route and event asks here. */
import { requireFound } from '../base/http-error.js';
import { type Contest, type Contests, getPhase } from '../store/contests.js';
import type { Submissions } from '../store/submissions.js';
import { type Account, isAdmin } from '../store/users.js';
import type { ProblemLibrary, ServedProblem } from '../problems/library.js';

export function isEntered({ entrants, disqualified }: Contest, user: number): boolean {
  return (entrants?.has(user) ?? true) && !disqualified.has(user);
}

export function mayEnter(contest: Contest, account: Account | undefined): boolean {
  return account !== undefined && (isAdmin(account) || isEntered(contest, account.id));
}

export function maySeeProblems(contest: Contest, account: Account | undefined): boolean {
  return isAdmin(account) || (mayEnter(contest, account) && getPhase(contest) !== 'upcoming');
}

export function maySeeScoreboard(contest: Contest, account: Account | undefined): boolean {
  return contest.public || mayEnter(contest, account);
}

/** A contest that ended before this problem took its id had a different one. */
export function hasProblem(contest: Contest, { id, servedSince }: ServedProblem): boolean {
  return contest.problems.includes(id) && contest.end > servedSince;
}

export class Permissions {
  constructor(
    private readonly contests: Contests,
    private readonly library: ProblemLibrary,
    private readonly submissions: Submissions,
  ) {}

  /** A contest that has yet to start hides its problems from all but the entrants of one that is running. */
  mayRead(served: ServedProblem, account: Account | undefined): boolean {
    if (isAdmin(account) || this.listRunningContests(served.id, account).length > 0) return true;
    const contests = this.#listContestsUsing(served.id);
    if (contests.some((contest) => getPhase(contest) === 'upcoming')) return false;
    return served.practice || contests.some((contest) => hasProblem(contest, served) && mayEnter(contest, account));
  }

  requireReadable(id: string, account: Account | undefined): ServedProblem {
    const served = this.library.byId(id);
    return requireFound(served && this.mayRead(served, account) && served, 'problem');
  }

  /** Whether its editorial, and all that tells of its secret tests or its answers, is withheld. */
  isGuarded(id: string, account: Account | undefined): boolean {
    if (isAdmin(account)) return false;
    const served = this.library.byId(id);
    return (
      !served ||
      !this.mayRead(served, account) ||
      this.#listContestsUsing(id).some((contest) => getPhase(contest) !== 'ended')
    );
  }

  /** While a contest has the problem, practice would give an entrant, or their second account, verdicts for free. */
  mayPractise(id: string, account: Account | undefined): boolean {
    return isAdmin(account) || this.#listContestsUsing(id).every((contest) => getPhase(contest) !== 'running');
  }

  /** The running contests that have the problem and the contestant. */
  listRunningContests(id: string, account: Account | undefined): Contest[] {
    if (isAdmin(account)) return [];
    return this.#listContestsUsing(id).filter(
      (contest) => getPhase(contest) === 'running' && mayEnter(contest, account),
    );
  }

  /**
   * The contests in which the contestant may submit the problem now. Where several run at once, a try in one must not
   * be free in another. So one that lists them goes before one that is open to all, and their first try settles it.
   */
  listAcceptingContests(id: string, account: Account | undefined): Contest[] {
    const running = this.listRunningContests(id, account);
    if (!account || running.length < 2) return running;
    const restricted = running.filter(({ entrants }) => entrants !== null);
    const candidates = restricted.length > 0 ? restricted : running;
    const overlapStart = Math.max(...candidates.map(({ start }) => start));
    const tried = this.submissions.listContestsTried(account.id, id, overlapStart);
    const chosen = candidates.filter((contest) => tried.includes(contest.id));
    return chosen.length > 0 ? chosen : candidates;
  }

  #listContestsUsing(id: string): Contest[] {
    return this.contests.all().filter(({ problems }) => problems.includes(id));
  }
}
