import type { Contest as ContestView, ContestSummary, Standing } from '../api/index.js';
import { hasProblem, mayEnter, maySeeProblems } from '../contests/permissions.js';
import { toPlan } from '../contests/plan.js';
import type { ServerContext } from '../context/server-context.js';
import { type Contest, isFrozen, getLabel, getPhase } from '../store/contests.js';
import { type Account, isAdmin } from '../store/users.js';
import { formatTime } from '../base/time.js';
import { toProblemSummary } from './problem.js';

export function toContestSummary(contest: Contest, account: Account | undefined): ContestSummary {
  const { id, name, rules, start, end, freeze, entrants } = contest;
  return {
    id,
    name,
    rules,
    start: formatTime(start),
    end: formatTime(end),
    freeze: freeze === null ? null : formatTime(freeze),
    phase: getPhase(contest),
    frozen: isFrozen(contest),
    open: !entrants,
    public: contest.public,
    mayEnter: mayEnter(contest, account),
  };
}

function listWarnings({ contests, library }: ServerContext, contest: Contest): string[] {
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
function getStandings(
  { submissions, scoreboards }: ServerContext,
  contest: Contest,
  user: number,
): Map<string, Standing> {
  const standings = submissions.getStandings(user, contest.id);
  const row =
    contest.rules === 'ioi' && standings.size > 0 ? scoreboards.getBoard(contest, 'full').findRow(user) : undefined;
  contest.problems.forEach((problem, index) => {
    if (typeof row?.cells[index]?.solvedAt === 'number') standings.set(problem, 'solved');
  });
  return standings;
}

export function toContestView(context: ServerContext, contest: Contest, account: Account | undefined): ContestView {
  const standings = getStandings(context, contest, account?.id ?? 0);
  const problems = (maySeeProblems(contest, account) ? contest.problems : []).flatMap((id) => {
    const served = context.library.byId(id);
    if (!served || !(hasProblem(contest, served) || context.permissions.mayRead(served, account))) return [];
    return { ...toProblemSummary(served, standings), label: getLabel(contest, id) };
  });
  return {
    ...toContestSummary(contest, account),
    problems,
    plan: isAdmin(account) ? toPlan(contest, context.users) : null,
    disqualified: [...contest.disqualified]
      .filter((user) => isAdmin(account) || user === account?.id)
      .flatMap((user) => context.users.byId(user) ?? []),
    warnings: isAdmin(account) ? listWarnings(context, contest) : [],
  };
}
