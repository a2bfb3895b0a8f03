import { msg, type Translate } from '../../i18n/message.js';
import type { CONTEST_ROUTES } from '../api/contests.js';
import type { Contest as ContestView, ContestPlan, Rules } from '../api/index.js';
import { readContest } from '../imports/contest-yaml.js';
import type { Handlers } from '../http/handlers.js';
import { applyPlan, changesScoring, listConsequences, requireUnchanged } from '../contests/edit.js';
import { mayEnter } from '../contests/permissions.js';
import { buildContest, toPlan } from '../contests/plan.js';
import { requireFound, HttpError } from '../base/http-error.js';
import { prepareRejudge } from '../context/prepare-rejudge.js';
import type { ServerContext } from '../context/server-context.js';
import type { Contest } from '../store/contests.js';
import type { Account } from '../store/users.js';
import { toContestSummary, toContestView } from '../views/contest.js';

interface Caller {
  readonly account: Account;
  readonly translate: Translate;
}

export function createContestHandlers(context: ServerContext): Handlers<typeof CONTEST_ROUTES> {
  const { contests, users, submissions, participations } = context;

  function save(contest: Contest, caller: Caller): ContestView {
    const before = contests.byId(contest.id);
    contests.save(contest);
    if (before && changesScoring(before, contest) && submissions.countByContest(contest.id) > 0)
      context.intake.rejudge({ contest: contest.id }, caller.account.id);
    return toContestView(context, contest, caller);
  }

  /** Call this before reading the contest for an edit, since another request may change it meanwhile. */
  async function prepareRules(id: string, rules: Rules | undefined): Promise<void> {
    const contest = contests.require(id);
    if (rules && changesScoring(contest, { ...contest, rules })) await prepareRejudge(context, { contest: id });
  }

  function create(plan: ContestPlan, caller: Caller): ContestView {
    if (contests.byId(plan.id)) throw new HttpError(409, msg('the id "{id}" is taken', { id: plan.id }));
    const contest = buildContest(context, plan);
    if (contest.latePenalty > 0 && contest.lateMs === 0)
      throw new HttpError(400, 'latePenalty: no late work is taken unless you also give lateMinutes');
    return save(contest, caller);
  }

  return {
    'GET /api/v1/contests': ({ account }) =>
      contests
        .all()
        // A homework is of no concern to other classes.
        .filter((contest) => contest.rules !== 'homework' || mayEnter(contest, account))
        .sort((a, b) => b.start - a.start)
        .map((contest) => toContestSummary(context, contest, account)),

    'POST /api/v1/contests': (call) => create(call.body, call),

    'POST /api/v1/contest-imports': (call) => create(readContest(call.body), call),

    'GET /api/v1/contests/:contest': (call) => toContestView(context, contests.require(call.params.contest), call),

    async 'PUT /api/v1/contests/:contest'({ params, body, ...caller }) {
      await prepareRules(params.contest, body.rules);
      const before = contests.require(params.contest);
      const { id, groups } = toPlan(before, context);
      const plan = { ...body, id, public: body.public ?? before.public, groups: body.groups ?? groups };
      return save(applyPlan(context, before, plan), caller);
    },

    async 'PATCH /api/v1/contests/:contest'({ params, body: { was, confirmed, ...changes }, ...caller }) {
      await prepareRules(params.contest, changes.rules);
      const before = contests.require(params.contest);
      const plan = toPlan(before, context);
      requireUnchanged(plan, was);
      const after = applyPlan(context, before, { ...plan, ...changes });
      const consequences = confirmed ? [] : listConsequences(submissions, before, after);
      if (consequences.length > 0) throw new HttpError(428, consequences.map(caller.translate).join(' '));
      return save(after, caller);
    },

    'DELETE /api/v1/contests/:contest'({ params }) {
      contests.remove(contests.require(params.contest));
      participations.forget(params.contest);
      context.broadcaster.announceContest(params.contest);
    },

    'PUT /api/v1/contests/:contest/frozen'({ params, body, ...caller }) {
      const contest = contests.require(params.contest);
      if (contest.rules === 'homework') throw new HttpError(409, 'a homework has no scoreboard to freeze');
      const freeze = body.frozen ? Math.min(contest.freeze ?? Infinity, Date.now()) : contest.freeze;
      return save({ ...contest, freeze, unfrozen: !body.frozen }, caller);
    },

    'PUT /api/v1/contests/:contest/disqualified/:name'({ params, body, ...caller }) {
      const contest = contests.require(params.contest);
      const { id } = requireFound(users.byName(params.name), 'account');
      const disqualified = new Set(contest.disqualified);
      if (body.disqualified) disqualified.add(id);
      else disqualified.delete(id);
      return save({ ...contest, disqualified }, caller);
    },

    'POST /api/v1/contests/:contest/virtual-participation'({ params, ...caller }) {
      const contest = contests.require(params.contest);
      const { id } = caller.account;
      if (participations.find(contest, id)) throw new HttpError(409, 'you have taken part virtually already');
      if (!context.permissions.mayStartVirtual(contest, caller.account))
        throw new HttpError(
          403,
          'a virtual participation is for a contestant, in an ended contest whose scoreboard and problems are open to them',
        );
      participations.start(contest, id);
      for (const stream of context.streams.byUser(id)) stream.send({ type: 'contest', contest: contest.id });
      return toContestView(context, contest, caller);
    },
  };
}
