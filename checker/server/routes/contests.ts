import type { CONTEST_ROUTES } from '../api/contests.js';
import type { Contest as ContestView, ContestPlan } from '../api/index.js';
import { readContest } from '../files/contest.js';
import type { Handlers } from '../http/handlers.js';
import { applyPlan, listConsequences, requireUnchanged } from '../planning/edit.js';
import { contestOf, planOf } from '../planning/plan.js';
import { found, Refusal } from '../refusal.js';
import type { Site } from '../site.js';
import type { Contest } from '../store/contests.js';
import type { Account } from '../store/users.js';
import { contestSummaryOf, contestView } from '../views/contest.js';

export function contestRoutes(site: Site): Handlers<typeof CONTEST_ROUTES> {
  const { contests, users } = site;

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
      return save(applyPlan(site, before, { ...body, id: before.id, public: body.public ?? before.public }), account);
    },

    'PATCH /api/v1/contests/:contest'({ params, body: { was, confirmed, ...changes }, account }) {
      const before = contests.named(params.contest);
      const plan = planOf(before, users);
      requireUnchanged(plan, was);
      const after = applyPlan(site, before, { ...plan, ...changes });
      const consequences = confirmed ? [] : listConsequences(site, before, after);
      if (consequences.length > 0) throw new Refusal(428, consequences.join(' '));
      return save(after, account);
    },

    'DELETE /api/v1/contests/:contest'({ params }) {
      contests.remove(contests.named(params.contest));
      site.ticker.announceContest(params.contest);
    },

    'PUT /api/v1/contests/:contest/frozen'({ params, body, account }) {
      const contest = contests.named(params.contest);
      const freeze = body.frozen ? Math.min(contest.freeze ?? Infinity, Date.now()) : contest.freeze;
      return save({ ...contest, freeze, unfrozen: !body.frozen }, account);
    },

    'PUT /api/v1/contests/:contest/disqualified/:name'({ params, body, account }) {
      const contest = contests.named(params.contest);
      const { id } = found(users.byName(params.name), 'account');
      const disqualified = new Set(contest.disqualified);
      if (body.disqualified) disqualified.add(id);
      else disqualified.delete(id);
      return save({ ...contest, disqualified }, account);
    },
  };
}
