/** Converts between a contest and its plan, the form in which the API sends and receives it. */
import { suggest } from '../../base/suggest.js';
import type { ContestPlan } from '../api/index.js';
import { HttpError } from '../base/http-error.js';
import type { ProblemLibrary } from '../library/library.js';
import type { Contest } from '../store/contests.js';
import type { Users } from '../store/users.js';
import { formatTime, MINUTE } from '../base/time.js';

/** Where the problem ids and user names of a plan are looked up. */
export interface PlanLookups {
  readonly library: ProblemLibrary;
  readonly users: Users;
}

/** `kept` lists the problems that the contest already has. They are accepted even if the server no longer has them. */
export function buildContest(
  { library, users }: PlanLookups,
  plan: ContestPlan,
  kept: readonly string[] = [],
): Contest {
  const { id, name, rules, problems, minutes, freezeMinutes } = plan;
  const ids = [...library.all().map((served) => served.id), ...kept];
  problems.forEach((problem, index) => {
    if (!ids.includes(problem))
      throw new HttpError(400, `problems: there is no "${problem}". ${suggest(problem, ids)}`);
    if (problems.indexOf(problem) < index) throw new HttpError(400, `problems: "${problem}" is there twice`);
  });
  if (freezeMinutes > minutes) throw new HttpError(400, 'freezeMinutes: the freeze is longer than the contest');
  const entrants = plan.entrants?.map((entrant) => {
    const account = users.byName(entrant);
    if (!account) throw new HttpError(400, `entrants: nobody is called "${entrant}"`);
    return account.id;
  });
  const start = Date.parse(plan.start);
  if (start < 0 || start >= Date.UTC(3000)) throw new HttpError(400, 'start: expected a year from 1970 to 2999');
  const end = start + Math.round(minutes * MINUTE);
  return {
    id,
    name,
    rules,
    problems,
    labelled: problems,
    start,
    end,
    freezeMinutes,
    freeze: freezeMinutes > 0 ? end - Math.round(freezeMinutes * MINUTE) : null,
    unfrozen: false,
    public: plan.public,
    entrants: entrants ? new Set(entrants) : null,
    disqualified: new Set(),
  };
}

export function toPlan(contest: Contest, users: Users): ContestPlan {
  const { id, name, rules, start, end, freezeMinutes, problems, entrants } = contest;
  const minutes = (end - start) / MINUTE;
  return {
    id,
    name,
    start: formatTime(start),
    minutes,
    freezeMinutes: Math.min(freezeMinutes, minutes),
    rules,
    problems: [...problems],
    entrants: entrants && [...entrants].flatMap((entrant) => users.byId(entrant)?.name ?? []),
    public: contest.public,
  };
}
