import { type Message, msg, nest, type Translate } from '../../i18n/message.js';
import { getMaxPoints } from '../../judge/points.js';
import type { Contest as ContestView, ContestSummary } from '../api/index.js';
import { formatTime } from '../base/time.js';
import { hasProblem, mayEnter, maySeeProblems } from '../contests/permissions.js';
import { toPlan } from '../contests/plan.js';
import type { ServerContext } from '../context/server-context.js';
import { type Contest, getDeadline, getLabel, getPhase, isFrozen, isOpen } from '../store/contests.js';
import { type Account, isAdmin } from '../store/users.js';
import { toProblemSummary } from './problem.js';

export function toContestSummary(
  { participations }: ServerContext,
  contest: Contest,
  account: Account | undefined,
): ContestSummary {
  const { id, name, rules, start, end, freeze, latePenalty } = contest;
  const virtual = isAdmin(account) ? undefined : participations.find(contest, account?.id);
  return {
    id,
    name,
    rules,
    start: formatTime(start),
    end: formatTime(end),
    deadline: formatTime(getDeadline(contest)),
    latePenalty,
    freeze: freeze === null ? null : formatTime(freeze),
    phase: getPhase(contest),
    frozen: isFrozen(contest),
    open: isOpen(contest),
    public: contest.public,
    mayEnter: mayEnter(contest, account),
    virtual: virtual
      ? { start: formatTime(virtual.start), end: formatTime(virtual.end), running: getPhase(virtual) === 'running' }
      : null,
  };
}

function listWarnings({ contests, library, verifier }: ServerContext, contest: Contest): Message[] {
  const missing = contest.problems
    .filter((problem) => !library.byId(problem))
    .map((problem) =>
      msg('The server does not have the problem {problem}. Give it with --problems, or upload it.', { problem }),
    );
  const faulty = contest.problems.flatMap((problem) => {
    const [first, ...others] = getPhase(contest) === 'ended' ? [] : verifier.listFaults(problem);
    const values = first && { label: getLabel(contest, problem), first: nest(first), count: others.length };
    return values ? msg('Problem {label} has an error{count, plural, =0 {} other { and # more}}: {first}', values) : [];
  });
  const overlaps = contests.all().flatMap((other) => {
    const shared = contest.problems.filter((problem) => other.problems.includes(problem));
    const end = Math.min(contest.end, other.end);
    if (other.id === contest.id || shared.length === 0 || end <= Math.max(contest.start, other.start, Date.now()))
      return [];
    if (contest.rules === 'homework' && other.rules === 'homework') return [];
    return msg(
      'The contest "{name}" has {problems} at the same time. An entrant with a second account there could get verdicts for free.',
      { name: other.name, problems: shared.join(', ') },
    );
  });
  return [...missing, ...faulty, ...overlaps];
}

/** The standings and scores are those of the account's virtual participation, if it has one. */
function listProblems(context: ServerContext, contest: Contest, account: Account | undefined): ContestView['problems'] {
  const { library, permissions, participations, scoreboards } = context;
  const virtual = participations.find(contest, account?.id);
  if (!account || !maySeeProblems(virtual ?? contest, account)) return [];
  const hasPoints = contest.rules !== 'icpc';
  const isShown = !isAdmin(account) && !permissions.showsSamplesOnly(contest.id, account);
  const cells = isShown ? scoreboards.computeOwnTally(virtual ?? contest, account.id, virtual !== undefined).cells : [];
  const standings = context.getStandings(account, contest.id);
  return contest.problems.flatMap((id, index) => {
    const served = library.byId(id);
    if (
      !served ||
      !((mayEnter(contest, account) && hasProblem(contest, served)) || permissions.mayRead(served, account))
    )
      return [];
    const cell = cells[index];
    // The tally knows best: several submissions may solve a problem together, and a later one may undo that.
    if (cell?.solvedBy) standings.set(id, 'solved');
    else if (cell && cell.tries + cell.pending > 0) standings.set(id, 'tried');
    else if (cell && virtual) standings.delete(id);
    return {
      ...toProblemSummary(served, standings),
      label: getLabel(contest, id),
      score: hasPoints ? (cell?.score ?? null) : null,
      maxScore: hasPoints ? getMaxPoints(served.problem) : null,
    };
  });
}

export function toContestView(
  context: ServerContext,
  contest: Contest,
  { account, translate }: { account: Account | undefined; translate: Translate },
): ContestView {
  return {
    ...toContestSummary(context, contest, account),
    problems: listProblems(context, contest, account),
    mayStartVirtual: context.permissions.mayStartVirtual(contest, account),
    plan: isAdmin(account) ? toPlan(contest, context) : null,
    disqualified: [...contest.disqualified]
      .filter((user) => isAdmin(account) || user === account?.id)
      .flatMap((user) => context.users.byId(user) ?? []),
    warnings: isAdmin(account) ? listWarnings(context, contest).map(translate) : [],
  };
}
