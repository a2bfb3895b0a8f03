import { KIB } from '../../base/limits.js';
import { matchesTitle } from '../../base/title-search.js';
import { type Message, msg, type Translate } from '../../i18n/message.js';
import type { ParsedInput, Run } from '../api/index.js';
import { LIMITS } from '../api/limits.js';
import type { SUBMISSION_ROUTES } from '../api/submissions.js';
import type { Handlers } from '../http/handlers.js';
import { PRIORITY, type Program } from '../queue/intake.js';
import { mayEnter } from '../contests/permissions.js';
import { requireFound, HttpError } from '../base/http-error.js';
import { requireLanguage } from '../judging/require-language.js';
import { requestCounterexample } from '../context/counterexamples.js';
import type { ServerContext } from '../context/server-context.js';
import { getPhase } from '../store/contests.js';
import type { StoredSubmission } from '../store/submissions.js';
import { type Account, isAdmin } from '../store/users.js';
import { RateLimiter } from '../http/rate-limiter.js';
import { toRunView } from '../views/outcome.js';
import { getVisibility, toSubmissionView, toSubmissionSummary } from '../views/submission.js';

type SubmissionBody = ParsedInput<'POST /api/v1/submissions', 'body'>;

function requireSize(what: Message, text: string, maxBytes: number): void {
  if (Buffer.byteLength(text) > maxBytes)
    throw new HttpError(413, msg('{what} is larger than the limit of {size} KiB', { what, size: maxBytes / KIB }));
  // The SQLite driver would truncate the text at a NUL.
  if (text.includes('\0'))
    throw new HttpError(400, msg('{what} is not text, or was saved as UTF-16; save it as UTF-8', { what }));
}

function validateProgram(
  context: ServerContext,
  { problem, language, source }: SubmissionBody,
  account: Account,
): Program {
  context.permissions.requireReadable(problem, account);
  requireLanguage(context.listLanguages(), language);
  requireSize(msg('the source'), source, LIMITS.sourceBytes);
  return { user: account.id, problem, language, source };
}

/** Returns whether the submission is part of a virtual participation. */
function requireMaySubmit(
  context: ServerContext,
  { problem, contest: id }: SubmissionBody,
  account: Account,
  now: number,
): boolean {
  const { contests, permissions } = context;
  const real = id === undefined || id === null ? undefined : requireFound(contests.byId(id), 'contest');
  const contest = real && permissions.getOwnContest(real, account);
  if (contest) {
    const hasTakenPart = context.participations.find(contest, account.id) !== undefined;
    if (!mayEnter(contest, account) && !hasTakenPart) throw new HttpError(403, 'you are not entered in this contest');
    const phase = getPhase(contest, now);
    // An admin may try the problems out at any time, and is not on the scoreboard.
    if (phase !== 'running' && !isAdmin(account))
      throw new HttpError(409, phase === 'ended' ? 'the contest has ended' : 'the contest has not started');
    requireFound(contest.problems.includes(problem), 'problem in this contest');
  }
  permissions.requireReadable(problem, account);
  const accepting = permissions.listAcceptingContests(problem, account).map((other) => other.id);
  if (accepting.length > 0 && !accepting.includes(id ?? ''))
    throw new HttpError(
      409,
      msg('while the contest "{id}" runs, submit this problem there', { id: accepting.join('" / "') }),
    );
  const isVirtual = contest !== real;
  if (isVirtual ? accepting.length === 0 : !contest && !permissions.mayPractise(problem, account))
    throw new HttpError(409, 'a running contest has this problem, so it is closed for practice until that ends');
  return isVirtual;
}

/** Finds the submission that an earlier request with this idempotency key created. */
function findRepeated(
  { submissions }: ServerContext,
  body: SubmissionBody,
  { id }: Account,
  key: string | undefined,
): StoredSubmission | undefined {
  const earlier = key === undefined ? undefined : submissions.byIdempotencyKey(id, key);
  if (!earlier) return undefined;
  const isSame = (['problem', 'contest', 'language'] as const).every(
    (field) => earlier[field] === (body[field] ?? null),
  );
  // Compare as UTF-8, because the database replaces a lone surrogate with U+FFFD.
  if (isSame && Buffer.from(submissions.getSource(earlier)).equals(Buffer.from(body.source))) return earlier;
  throw new HttpError(422, 'the Idempotency-Key was used for a different submission');
}

/** A problem that is hidden from the account matches only by its id, which its submissions show anyway. */
function searchProblems({ library, permissions }: ServerContext, title: string, account: Account): string[] {
  return library.all().flatMap((served) => {
    const names = permissions.mayRead(served, account) ? served.problem.names : {};
    return matchesTitle({ id: served.id, names }, title) ? served.id : [];
  });
}

export function createSubmissionHandlers(context: ServerContext): Handlers<typeof SUBMISSION_ROUTES> {
  const { submissions, intake, queue, permissions, options } = context;
  const submissionLimiter = new RateLimiter(options.rateLimit, msg('submissions'));
  const runLimiter = new RateLimiter(options.rateLimit, msg('runs'));

  function getRun(id: number, account: Account, translate: Translate): Run {
    const judging = queue.byId(id);
    const run = requireFound(judging?.lane === 'run' && judging.user === account.id && judging, 'run');
    const { problem, status } = run;
    const outcome = submissions.getOutcome(id);
    const shown = outcome
      ? toRunView(outcome, getVisibility(context, run, account, translate))
      : { verdict: null, message: '', tests: [] };
    return { id, problem, status, ownInput: outcome?.ownInput !== undefined, ...shown };
  }

  return {
    async 'POST /api/v1/submissions'({ body, headers, account }) {
      const now = Date.now();
      const key = headers['idempotency-key'];
      // A repeated request succeeds even after the contest has ended, and is exempt from the rate limit.
      const repeated = findRepeated(context, body, account, key);
      if (repeated) return toSubmissionSummary(context, repeated, account);
      const isVirtual = requireMaySubmit(context, body, account, now);
      const program = validateProgram(context, body, account);
      await submissionLimiter.consume(account.id);
      const entry = {
        contest: body.contest ?? null,
        now,
        isRanked: !isAdmin(account),
        isVirtual,
        idempotencyKey: key ?? null,
      };
      // Check again, because a request with the same key may have finished during the await.
      const submission = findRepeated(context, body, account, key) ?? submissions.byId(intake.submit(program, entry));
      return toSubmissionSummary(context, requireFound(submission, 'submission'), account);
    },

    'GET /api/v1/submissions'({ query: { title, ...query }, account }) {
      const user = isAdmin(account) ? query.user : account.name;
      const problems = title ? searchProblems(context, title, account) : undefined;
      return submissions
        .list({ ...query, user, problems }, permissions.listContestsWithHiddenResults(account))
        .map((submission) => toSubmissionSummary(context, submission, account));
    },

    'GET /api/v1/submissions/:id'({ params, account, translate }) {
      const submission = submissions.byId(params.id);
      const mayRead = isAdmin(account) || submission?.userId === account.id;
      const found = requireFound(mayRead && submission, 'submission');
      // A contest's submissions are shrunk only when their owners come back to them.
      if (found.userId === account.id) requestCounterexample(context, found);
      return toSubmissionView(context, found, account, translate);
    },

    'GET /api/v1/submissions/:id/judgings/:judging': ({ params, account, translate }) =>
      toSubmissionView(
        context,
        requireFound(submissions.byId(params.id, params.judging), 'judging'),
        account,
        translate,
      ),

    async 'POST /api/v1/runs'({ body, account, translate }) {
      const program = validateProgram(context, body, account);
      requireSize(msg('the input'), body.input ?? '', LIMITS.runInputBytes);
      await runLimiter.consume(account.id);
      const lane = permissions.listRunningContests(body.problem, account).length > 0 ? 'contest' : 'practice';
      return getRun(intake.enqueueRun(program, body.input ?? null, PRIORITY[lane]), account, translate);
    },

    'GET /api/v1/runs/:id': ({ params, account, translate }) => getRun(params.id, account, translate),
  };
}
