/** Converts between a contest and its plan, the form in which the API sends and receives it. */
import { msg } from '../../i18n/message.js';
import type { ContestPlan } from '../api/index.js';
import { HttpError } from '../base/http-error.js';
import { suggestAmong } from '../base/suggestion.js';
import { formatTime, MINUTE } from '../base/time.js';
import type { ProblemLibrary } from '../library/library.js';
import { type Contest, getDeadline } from '../store/contests.js';
import type { Groups } from '../store/groups.js';
import type { Users } from '../store/users.js';

/** Where the problem ids and the names in a plan are looked up. */
export interface PlanLookups {
  readonly library: ProblemLibrary;
  readonly users: Users;
  readonly groups: Groups;
}

function requireProblems(problems: readonly string[], known: readonly string[]): void {
  problems.forEach((problem, index) => {
    if (!known.includes(problem))
      throw new HttpError(
        400,
        msg('problems: there is no "{problem}". {hint}', { problem, hint: suggestAmong(problem, known) }),
      );
    if (problems.indexOf(problem) < index)
      throw new HttpError(400, msg('problems: "{problem}" is there twice', { problem }));
  });
}

/** Refuses a setting that the rules would ignore. */
function requireFittingRules(plan: ContestPlan): void {
  const isHomework = plan.rules === 'homework';
  const foreign = isHomework
    ? (['freezeMinutes', 'public'] as const)
    : (['lateMinutes', 'latePenalty', 'counterexamples'] as const);
  const field = foreign.find((name) => plan[name]);
  if (field === undefined) return;
  throw new HttpError(
    400,
    msg(
      isHomework ? '{field}: a student sees only their own marks in a homework' : '{field}: only a homework has this',
      { field },
    ),
  );
}

function findGroup(groups: Groups, name: string): number {
  const group = groups.byName(name);
  if (group) return group.id;
  const hint = suggestAmong(
    name,
    groups.all().map((known) => known.name),
  );
  throw new HttpError(400, msg('groups: there is no "{name}". {hint}', { name, hint }));
}

/** `kept` lists the problems that the contest already has. They are accepted even if the server no longer has them. */
export function buildContest(
  { library, users, groups }: PlanLookups,
  plan: ContestPlan,
  kept: readonly string[] = [],
): Contest {
  const { id, name, rules, problems, minutes, freezeMinutes, latePenalty, counterexamples } = plan;
  requireProblems(problems, [...library.all().map((served) => served.id), ...kept]);
  requireFittingRules(plan);
  if (freezeMinutes > minutes) throw new HttpError(400, 'freezeMinutes: the freeze is longer than the contest');
  const groupIds = [...new Set(plan.groups.map((group) => findGroup(groups, group)))];
  const start = Date.parse(plan.start);
  if (start < 0 || start >= Date.UTC(3000)) throw new HttpError(400, 'start: expected a year from 1970 to 2999');
  const lateMs = Math.round(plan.lateMinutes * MINUTE);
  const end = start + Math.max(1, Math.round(minutes * MINUTE)) + lateMs;
  return {
    id,
    name,
    rules,
    problems,
    labelled: problems,
    start,
    end,
    lateMs,
    latePenalty,
    counterexamples,
    freezeMinutes,
    freeze: freezeMinutes > 0 ? end - Math.round(freezeMinutes * MINUTE) : null,
    unfrozen: false,
    public: plan.public,
    entrants: plan.entrants && new Set(plan.entrants.map((entrant) => users.requireNamed(entrant, 'entrants').id)),
    groups: groupIds,
    members: new Set(groups.listMembers(groupIds)),
    disqualified: new Set(),
  };
}

export function toPlan(contest: Contest, { users, groups }: PlanLookups): ContestPlan {
  const { id, name, rules, start, freezeMinutes, problems, entrants, lateMs, latePenalty, counterexamples } = contest;
  const minutes = (getDeadline(contest) - start) / MINUTE;
  return {
    id,
    name,
    start: formatTime(start),
    minutes,
    freezeMinutes: Math.min(freezeMinutes, minutes),
    rules,
    problems: [...problems],
    entrants: entrants && [...entrants].flatMap((entrant) => users.byId(entrant)?.name ?? []),
    groups: contest.groups.flatMap((group) => groups.byId(group)?.name ?? []),
    public: contest.public,
    lateMinutes: lateMs / MINUTE,
    latePenalty,
    counterexamples,
  };
}
