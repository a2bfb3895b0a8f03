import type { Contest as ContestView, ContestSummary, Standing } from '../api/index.js';
import { hasProblem, mayEnter, seesProblems } from '../library/permissions.js';
import { planOf } from '../planning/plan.js';
import type { Site } from '../site.js';
import { type Contest, isFrozen, labelOf, phaseOf } from '../store/contests.js';
import { type Account, isAdmin } from '../store/users.js';
import { isoOf } from '../time.js';
import { summaryOf } from './problem.js';

export function contestSummaryOf(contest: Contest, account: Account | undefined): ContestSummary {
  const { id, name, rules, start, end, freeze, entrants } = contest;
  return {
    id,
    name,
    rules,
    start: isoOf(start),
    end: isoOf(end),
    freeze: freeze === null ? null : isoOf(freeze),
    phase: phaseOf(contest),
    frozen: isFrozen(contest),
    open: !entrants,
    public: contest.public,
    mayEnter: mayEnter(contest, account),
  };
}

function listWarnings({ contests, library }: Site, contest: Contest): string[] {
  const missing = contest.problems
    .filter((problem) => !library.byId(problem))
    .map((problem) => `The server does not have the problem ${problem}. Give it with --problems, or upload it.`);
  const overlaps = contests.all().flatMap((other) => {
    const shared = contest.problems.filter((problem) => other.problems.includes(problem));
    const end = Math.min(contest.end, other.end);
    if (other.id === contest.id || shared.length === 0 || end <= Math.max(contest.start, other.start, Date.now()))
      return [];
    return `The contest "${other.name}" has ${shared.join(', ')} at the same time. An entrant with a second account there could get verdicts for free.`;
  });
  return [...missing, ...overlaps];
}

/** Under IOI rules, several submissions may solve a problem together. */
function standingsOf({ submissions, scoreboards }: Site, contest: Contest, user: number): Map<string, Standing> {
  const standings = submissions.standingsOf(user, contest.id);
  const row = contest.rules === 'ioi' && standings.size > 0 ? scoreboards.of(contest, 'full').rowOf(user) : undefined;
  contest.problems.forEach((problem, index) => {
    if (typeof row?.cells[index]?.solvedAt === 'number') standings.set(problem, 'solved');
  });
  return standings;
}

export function contestView(site: Site, contest: Contest, account: Account | undefined): ContestView {
  const standings = standingsOf(site, contest, account?.id ?? 0);
  const problems = (seesProblems(contest, account) ? contest.problems : []).flatMap((id) => {
    const served = site.library.byId(id);
    if (!served || !(hasProblem(contest, served) || site.permissions.mayRead(served, account))) return [];
    return { ...summaryOf(served, standings), label: labelOf(contest, id) };
  });
  return {
    ...contestSummaryOf(contest, account),
    problems,
    plan: isAdmin(account) ? planOf(contest, site.users) : null,
    disqualified: [...contest.disqualified]
      .filter((user) => isAdmin(account) || user === account?.id)
      .flatMap((user) => site.users.byId(user) ?? []),
    warnings: isAdmin(account) ? listWarnings(site, contest) : [],
  };
}
