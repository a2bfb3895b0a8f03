/** The access rules for problems and contests. Every route and event goes through them. */
import { requireFound } from '../base/http-error.js';
import { type Contest, type Contests, getPhase, hidesResults, isOpen } from '../store/contests.js';
import type { Submissions } from '../store/submissions.js';
import { type Account, isAdmin } from '../store/users.js';
import type { VirtualParticipations } from '../store/virtual-participations.js';
import type { ProblemLibrary, ServedProblem } from '../library/library.js';

export function isEntered(contest: Contest, user: number): boolean {
  const { entrants, members, disqualified } = contest;
  return (isOpen(contest) || entrants?.has(user) === true || members.has(user)) && !disqualified.has(user);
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

/** False if the contest ended before this problem took over the id, because it then used a different problem. */
export function hasProblem(contest: Contest, { id, servedSince }: ServedProblem): boolean {
  return contest.problems.includes(id) && contest.end > servedSince;
}

export class Permissions {
  constructor(
    private readonly contests: Contests,
    private readonly library: ProblemLibrary,
    private readonly submissions: Submissions,
    private readonly participations: VirtualParticipations,
  ) {}

  /** The contest as the account takes part in it now: on its own clock during a virtual participation. */
  getOwnContest(contest: Contest, account: Account | undefined): Contest {
    const virtual = isAdmin(account) ? undefined : this.participations.find(contest, account?.id);
    return virtual && getPhase(virtual) === 'running' ? virtual : contest;
  }

  /** The account must be able to see all that it would practise on, and no other contest may need the problems. */
  mayStartVirtual(contest: Contest, account: Account | undefined): boolean {
    if (account?.role !== 'contestant' || contest.rules === 'homework' || getPhase(contest) !== 'ended') return false;
    if (this.participations.find(contest, account.id) || contest.disqualified.has(account.id)) return false;
    return (
      maySeeScoreboard(contest, account) &&
      contest.problems.every((id) => {
        const served = this.library.byId(id);
        return served !== undefined && hasProblem(contest, served) && !this.isGuarded(id, account);
      })
    );
  }

  /** Whether the account sees only the samples' verdicts of its submissions in this contest. */
  showsSamplesOnly(id: string | null, account: Account | undefined): boolean {
    const contest = id === null || isAdmin(account) ? undefined : this.contests.byId(id);
    return contest !== undefined && hidesResults(this.getOwnContest(contest, account));
  }

  listContestsWithHiddenResults(account: Account | undefined): string[] {
    return this.contests.all().flatMap(({ id }) => (this.showsSamplesOnly(id, account) ? id : []));
  }

  /** A guarded problem shows counterexamples only in a homework, and only if every unfinished contest allows that. */
  maySeeCounterexample(
    { problem, contest }: { problem: string; contest: string | null },
    account: Account | undefined,
  ): boolean {
    if (!this.isGuarded(problem, account)) return true;
    return (
      this.listRunningContests(problem, account).some(({ id }) => id === contest) &&
      this.#listOwnContestsUsing(problem, account).every(
        (other) => other.counterexamples || getPhase(other) === 'ended',
      )
    );
  }

  /** An upcoming contest hides its problems, except from entrants of a running contest that also uses them. */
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

  /** Whether to withhold the problem's editorial, and everything that could reveal its secret tests or answers. */
  isGuarded(id: string, account: Account | undefined): boolean {
    if (isAdmin(account)) return false;
    const served = this.library.byId(id);
    return (
      !served ||
      !this.mayRead(served, account) ||
      this.#listOwnContestsUsing(id, account).some((contest) => getPhase(contest) !== 'ended')
    );
  }

  /** Practice is closed during a contest, or an entrant could get verdicts without penalty from a second account. */
  mayPractise(id: string, account: Account | undefined): boolean {
    return (
      isAdmin(account) || this.#listOwnContestsUsing(id, account).every((contest) => getPhase(contest) !== 'running')
    );
  }

  /** The running contests that use the problem and that the contestant may enter. */
  listRunningContests(id: string, account: Account | undefined): Contest[] {
    if (isAdmin(account)) return [];
    const real = this.#listContestsUsing(id);
    // A real contest that needs the problem suspends it in a virtual participation.
    const isInUse = real.some((contest) => getPhase(contest) !== 'ended');
    const contests = isInUse ? real : real.map((contest) => this.getOwnContest(contest, account));
    return contests.filter((contest) => getPhase(contest) === 'running' && mayEnter(contest, account));
  }

  /**
   * The contests in which the contestant may submit the problem now. When several overlap, only one may be used, or an
   * attempt in one would be a penalty-free attempt for another. A contest that lists the contestant takes precedence
   * over an open one, and their first submission decides among the rest. Homework has no penalties, so any may overlap.
   */
  listAcceptingContests(id: string, account: Account | undefined): Contest[] {
    const running = this.listRunningContests(id, account);
    if (!account || running.length < 2 || running.every(({ rules }) => rules === 'homework')) return running;
    const restricted = running.filter((contest) => !isOpen(contest));
    const candidates = restricted.length > 0 ? restricted : running;
    const overlapStart = Math.max(...candidates.map(({ start }) => start));
    const tried = this.submissions.listContestsTried(account.id, id, overlapStart);
    const chosen = candidates.filter((contest) => tried.includes(contest.id));
    return chosen.length > 0 ? chosen : candidates;
  }

  #listOwnContestsUsing(id: string, account: Account | undefined): Contest[] {
    return this.#listContestsUsing(id).map((contest) => this.getOwnContest(contest, account));
  }

  #listContestsUsing(id: string): Contest[] {
    return this.contests.all().filter(({ problems }) => problems.includes(id));
  }
}
