import type { CONTEST_ROUTES } from '../api/contests.js';
import type { Contest as ContestView, ContestPlan } from '../api/index.js';
import { readContest } from '../imports/contest-yaml.js';
import type { Handlers } from '../http/handlers.js';
import { applyPlan, listConsequences, requireUnchanged } from '../contests/edit.js';
import { buildContest, toPlan } from '../contests/plan.js';
import { requireFound, HttpError } from '../base/http-error.js';
import type { ServerContext } from '../context/server-context.js';
import type { Contest } from '../store/contests.js';
import type { Account } from '../store/users.js';
import { toContestSummary, toContestView } from '../views/contest.js';

export function createContestHandlers(context: ServerContext): Handlers<typeof CONTEST_ROUTES> {
  const { contests, users } = context;

  function save(contest: Contest, account: Account): ContestView {
    contests.save(contest);
    return toContestView(context, contest, account);
  }

  function create(plan: ContestPlan, account: Account): ContestView {
    if (contests.byId(plan.id)) throw new HttpError(409, `the id "${plan.id}" is taken`);
    return save(buildContest(context, plan), account);
  }

  return {
    'GET /api/v1/contests': ({ account }) =>
      contests
        .all()
        .sort((a, b) => b.start - a.start)
        .map((contest) => toContestSummary(contest, account)),

    'POST /api/v1/contests': ({ body, account }) => create(body, account),

    'POST /api/v1/contest-imports': ({ body, account }) => create(readContest(body), account),

    'GET /api/v1/contests/:contest': ({ params, account }) =>
      toContestView(context, contests.require(params.contest), account),

    'PUT /api/v1/contests/:contest'({ params, body, account }) {
      const before = contests.require(params.contest);
      return save(
        applyPlan(context, before, { ...body, id: before.id, public: body.public ?? before.public }),
        account,
      );
    },

    'PATCH /api/v1/contests/:contest'({ params, body: { was, confirmed, ...changes }, account }) {
      const before = contests.require(params.contest);
      const plan = toPlan(before, users);
      requireUnchanged(plan, was);
      const after = applyPlan(context, before, { ...plan, ...changes });
      const consequences = confirmed ? [] : listConsequences(context.submissions, before, after);
      if (consequences.length > 0) throw new HttpError(428, consequences.join(' '));
      return save(after, account);
    },

    'DELETE /api/v1/contests/:contest'({ params }) {
      contests.remove(contests.require(params.contest));
      context.broadcaster.announceContest(params.contest);
    },

    'PUT /api/v1/contests/:contest/frozen'({ params, body, account }) {
      const contest = contests.require(params.contest);
      const freeze = body.frozen ? Math.min(contest.freeze ?? Infinity, Date.now()) : contest.freeze;
      return save({ ...contest, freeze, unfrozen: !body.frozen }, account);
    },

    'PUT /api/v1/contests/:contest/disqualified/:name'({ params, body, account }) {
      const contest = contests.require(params.contest);
      const { id } = requireFound(users.byName(params.name), 'account');
      const disqualified = new Set(contest.disqualified);
      if (body.disqualified) disqualified.add(id);
      else disqualified.delete(id);
      return save({ ...contest, disqualified }, account);
    },
  };
}
