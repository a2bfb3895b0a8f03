import { msg } from '../../i18n/message.js';
import type { CLARIFICATION_ROUTES } from '../api/clarifications.js';
import type { Clarification } from '../api/index.js';
import { LIMITS } from '../api/limits.js';
import type { Handlers } from '../http/handlers.js';
import { mayEnter, maySeeProblems } from '../contests/permissions.js';
import { requireFound, HttpError } from '../base/http-error.js';
import type { ServerContext } from '../context/server-context.js';
import type { Post, StoredClarification } from '../store/clarifications.js';
import type { Contest } from '../store/contests.js';
import { type Account } from '../store/users.js';
import { RateLimiter } from '../http/rate-limiter.js';
import { listUnread, toClarificationView, toUnreadView } from '../views/clarification.js';

function validatePost(
  contest: Contest,
  { problem = null, text }: Partial<Post> & Pick<Post, 'text'>,
  account: Account,
): Post {
  if (!mayEnter(contest, account)) throw new HttpError(403, 'you are not entered in this contest');
  requireFound(problem === null || (maySeeProblems(contest, account) && contest.problems.includes(problem)), 'problem');
  return { contest: contest.id, problem, text };
}

function toVersion(answeredAt: string | null): number {
  return answeredAt === null ? 0 : Date.parse(answeredAt);
}

export function createClarificationHandlers(context: ServerContext): Handlers<typeof CLARIFICATION_ROUTES> {
  const { contests, clarifications, permissions, streams } = context;
  const questionLimiter = new RateLimiter(LIMITS.questions, msg('questions'));

  /** Notifies those who can read it, and those who could read the `earlier` version, whose pages must now remove it. */
  function publish(contest: Contest, id: number, earlier?: StoredClarification): Clarification {
    const item = requireFound(clarifications.byId(contest.id, id), 'question');
    for (const stream of streams.all) {
      if ([item, earlier].some((version) => version && toClarificationView(context, version, stream.account)))
        stream.send({ type: 'clarification', contest: contest.id, id });
    }
    return item;
  }

  return {
    'GET /api/v1/contests/:contest/clarifications'({ params, account }) {
      const contest = contests.require(params.contest);
      return clarifications
        .listByContest(contest.id)
        .flatMap((item) => toClarificationView(context, item, account) ?? []);
    },

    async 'POST /api/v1/contests/:contest/clarifications'({ params, body, account }) {
      const contest = contests.require(params.contest);
      const post = validatePost(permissions.getOwnContest(contest, account), body, account);
      await questionLimiter.consume(account.id);
      return publish(contest, clarifications.ask(post, account.id));
    },

    'PUT /api/v1/contests/:contest/clarifications/:id/answer'({ params, body }) {
      const contest = contests.require(params.contest);
      const earlier = requireFound(clarifications.byId(contest.id, params.id), 'question');
      clarifications.answer(earlier.id, body.text, body.public || earlier.question === null);
      return publish(contest, earlier.id, earlier);
    },

    'POST /api/v1/contests/:contest/announcements'({ params, body, account }) {
      const contest = contests.require(params.contest);
      return publish(contest, clarifications.announce(validatePost(contest, body, account)));
    },

    'GET /api/v1/unread-clarifications': ({ account }) =>
      listUnread(context, account)
        .flatMap((item) => toUnreadView(context, item, account) ?? [])
        .slice(0, LIMITS.pageRows),

    'POST /api/v1/clarification-reads'({ body, account }) {
      const versions = new Map(body.clarifications.map(({ id, answeredAt }) => [id, toVersion(answeredAt)]));
      const read = listUnread(context, account).filter(
        (item) => versions.get(item.id) === toVersion(item.answeredAt) && toClarificationView(context, item, account),
      );
      clarifications.markRead(account.id, read);
      // The account's other pages drop them too. One event for each contest is enough for that.
      for (const [contest, id] of new Map(read.map((item) => [item.contest, item.id])))
        for (const stream of streams.byUser(account.id)) stream.send({ type: 'clarification', contest, id });
    },
  };
}
