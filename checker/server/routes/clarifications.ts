import type { CLARIFICATION_ROUTES } from '../api/clarifications.js';
import type { Clarification } from '../api/index.js';
import { LIMITS } from '../api/limits.js';
import type { Handlers } from '../http/handlers.js';
import { mayEnter, maySeeProblems } from '../contests/permissions.js';
import { requireFound, HttpError } from '../base/http-error.js';
import type { ServerContext } from '../context/server-context.js';
import type { Post, StoredClarification } from '../store/clarifications.js';
import type { Contest } from '../store/contests.js';
import { type Account, isAdmin } from '../store/users.js';
import { RateLimiter } from '../http/rate-limiter.js';

function toClarificationView(
  item: StoredClarification,
  contest: Contest,
  account: Account | undefined,
): Clarification | undefined {
  if (isAdmin(account) || item.askerId === account?.id) return item;
  // Before the start, a clarification about a problem would reveal that problem.
  const mayRead = item.problem === null ? mayEnter(contest, account) : maySeeProblems(contest, account);
  return item.public && mayRead ? { ...item, asker: null } : undefined;
}

function validatePost(
  contest: Contest,
  { problem = null, text }: Partial<Post> & Pick<Post, 'text'>,
  account: Account,
): Post {
  if (!mayEnter(contest, account)) throw new HttpError(403, 'you are not entered in this contest');
  requireFound(problem === null || (maySeeProblems(contest, account) && contest.problems.includes(problem)), 'problem');
  return { contest: contest.id, problem, text };
}

export function createClarificationHandlers({
  contests,
  clarifications,
  streams,
}: ServerContext): Handlers<typeof CLARIFICATION_ROUTES> {
  const questionLimiter = new RateLimiter(LIMITS.questions, 'questions');

  /** Notifies those who can read it, and those who could read the `earlier` version, whose pages must now remove it. */
  function publish(contest: Contest, id: number, earlier?: StoredClarification): Clarification {
    const item = requireFound(clarifications.byId(contest.id, id), 'question');
    for (const stream of streams.all) {
      if ([item, earlier].some((version) => version && toClarificationView(version, contest, stream.account)))
        stream.send({ type: 'clarification', contest: contest.id, id });
    }
    return item;
  }

  return {
    'GET /api/v1/contests/:contest/clarifications'({ params, account }) {
      const contest = contests.require(params.contest);
      return clarifications
        .listByContest(contest.id)
        .flatMap((item) => toClarificationView(item, contest, account) ?? []);
    },

    async 'POST /api/v1/contests/:contest/clarifications'({ params, body, account }) {
      const contest = contests.require(params.contest);
      const post = validatePost(contest, body, account);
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
  };
}
