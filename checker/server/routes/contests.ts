import { suggest } from '../../suggest.js';
import type { CONTEST_ROUTES } from '../api/contests.js';
import type { Contest as ContestView, ContestPlan } from '../api/index.js';
import { readContest } from '../files/contest.js';
import type { Handlers } from '../http/handlers.js';
import { Refusal } from '../refusal.js';
import type { Site } from '../site.js';
import type { Contest } from '../store/contests.js';
import type { Account } from '../store/users.js';
import { MINUTE } from '../time.js';
import { contestSummaryOf, contestView } from '../views/contest.js';

function contestOf({ library, users }: Site, plan: ContestPlan): Contest {
  const { id, name, rules, problems, minutes, freezeMinutes } = plan;
  const ids = library.all().map((served) => served.id);
  problems.forEach((problem, index) => {
    if (!ids.includes(problem)) throw new Refusal(400, `problems: there is no "${problem}". ${suggest(problem, ids)}`);
    if (problems.indexOf(problem) < index) throw new Refusal(400, `problems: "${problem}" is there twice`);
  });
  if (freezeMinutes > minutes) throw new Refusal(400, 'freezeMinutes: the freeze is longer than the contest');
  const entrants = plan.entrants?.map((entrant) => {
    const account = users.byName(entrant);
    if (!account) throw new Refusal(400, `entrants: nobody is called "${entrant}"`);
    return account.id;
  });
  const start = Date.parse(plan.start);
  if (start < 0 || start >= Date.UTC(3000)) throw new Refusal(400, 'start: expected a year from 1970 to 2999');
  const end = start + Math.round(minutes * MINUTE);
  const freeze = freezeMinutes > 0 ? end - Math.round(freezeMinutes * MINUTE) : null;
  return {
    id,
    name,
    rules,
    problems,
    start,
    end,
    freeze,
    unfrozen: false,
    entrants: entrants ? new Set(entrants) : null,
  };
}

export function contestRoutes(site: Site): Handlers<typeof CONTEST_ROUTES> {
  const { contests } = site;

  function save(contest: Contest, account: Account): ContestView {
    contests.save(contest);
    return contestView(site, contest, account);
  }

  function create(plan: ContestPlan, account: Account): ContestView {
    if (contests.byId(plan.id)) throw new Refusal(409, `the id "${plan.id}" is taken`);
    return save(contestOf(site, plan), account);
  }

  return {
    'GET /api/v1/contests': ({ account }) =>
      contests
        .all()
        .sort((a, b) => b.start - a.start)
        .map((contest) => contestSummaryOf(contest, account)),

    'POST /api/v1/contests': ({ body, account }) => create(body, account),

    'POST /api/v1/contest-imports': ({ body, account }) => create(readContest(body), account),

    'GET /api/v1/contests/:contest': ({ params, account }) =>
      contestView(site, contests.named(params.contest), account),

    'PUT /api/v1/contests/:contest'({ params, body, account }) {
      const before = contests.named(params.contest);
      const after = contestOf(site, { ...body, id: before.id });
      return save({ ...after, unfrozen: before.unfrozen && after.freeze === before.freeze }, account);
    },

    'DELETE /api/v1/contests/:contest'({ params }) {
      contests.remove(contests.named(params.contest));
      site.ticker.announceContest(params.contest);
    },

    'PUT /api/v1/contests/:contest/frozen'({ params, body, account }) {
      const contest = contests.named(params.contest);
      const soonest = Math.max(contest.start, Date.now());
      const freeze = body.frozen ? Math.min(contest.freeze ?? Infinity, soonest) : contest.freeze;
      return save({ ...contest, freeze, unfrozen: !body.frozen }, account);
    },
  };
}
