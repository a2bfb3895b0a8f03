import { KIB } from '../../base/limits.js';
import { suggest } from '../../base/suggest.js';
import type { Parsed, Run } from '../api/index.js';
import { LIMITS } from '../api/limits.js';
import type { SUBMISSION_ROUTES } from '../api/submissions.js';
import type { Handlers } from '../http/handlers.js';
import { PRIORITY, type Program } from '../judging/intake.js';
import { mayEnter } from '../library/permissions.js';
import { found, Refusal } from '../refusal.js';
import type { Site } from '../site.js';
import { phaseOf } from '../store/contests.js';
import type { StoredSubmission } from '../store/submissions.js';
import { type Account, isAdmin } from '../store/users.js';
import { Throttle } from '../throttle.js';
import { runView } from '../views/outcome.js';
import { sightOf, submissionView, summaryView } from '../views/submission.js';

type Sent = Parsed<'POST /api/v1/submissions', 'body'>;

function requireSize(what: string, text: string, mostBytes: number): void {
  if (Buffer.byteLength(text) > mostBytes)
    throw new Refusal(413, `the ${what} is larger than the limit of ${mostBytes / KIB} KiB`);
  // SQLite's driver would cut the text there.
  if (text.includes('\0')) throw new Refusal(400, `the ${what} is not text, or was saved as UTF-16; save it as UTF-8`);
}

function programOf(site: Site, { problem, language, source }: Sent, account: Account): Program {
  site.permissions.readable(problem, account);
  const ids = site.languages().map(({ id }) => id);
  if (!ids.includes(language))
    throw new Refusal(400, `this server has no language "${language}". ${suggest(language, ids)}`);
  requireSize('source', source, LIMITS.sourceBytes);
  return { user: account.id, problem, language, source };
}

function requireEntry(site: Site, { problem, contest: id }: Sent, account: Account, now: number): void {
  const { contests, permissions } = site;
  if (id !== undefined && id !== null) {
    const contest = found(contests.byId(id), 'contest');
    if (!mayEnter(contest, account)) throw new Refusal(403, 'you are not entered in this contest');
    const phase = phaseOf(contest, now);
    // An admin may try the problems out at any time, and is not on the scoreboard.
    if (phase !== 'running' && !isAdmin(account))
      throw new Refusal(409, `the contest has ${phase === 'ended' ? 'ended' : 'not started'}`);
    found(contest.problems.includes(problem), 'problem in this contest');
  }
  permissions.readable(problem, account);
  const taking = permissions.contestsTaking(problem, account).map((contest) => contest.id);
  if (taking.length > 0 && !taking.includes(id ?? ''))
    throw new Refusal(409, `while the contest "${taking.join('" or "')}" runs, submit this problem there`);
  if (!id && !permissions.mayPractise(problem, account))
    throw new Refusal(409, 'a running contest has this problem, so it is closed for practice until that ends');
}

/** The submission that an earlier request with this key made. */
function findRepeated(
  { submissions }: Site,
  sent: Sent,
  { id }: Account,
  key: string | undefined,
): StoredSubmission | undefined {
  const earlier = key === undefined ? undefined : submissions.byIdempotencyKey(id, key);
  if (!earlier) return undefined;
  const isSame = (['problem', 'contest', 'language'] as const).every(
    (field) => earlier[field] === (sent[field] ?? null),
  );
  // The database keeps UTF-8, in which half a surrogate pair is another character.
  if (isSame && Buffer.from(submissions.sourceOf(earlier)).equals(Buffer.from(sent.source))) return earlier;
  throw new Refusal(422, 'the Idempotency-Key was used for a different submission');
}

export function submissionRoutes(site: Site): Handlers<typeof SUBMISSION_ROUTES> {
  const { submissions, intake, queue, permissions, options } = site;
  const submitting = new Throttle(options.rateLimit, 'submissions');
  const running = new Throttle(options.rateLimit, 'runs');

  function runOf(id: number, account: Account): Run {
    const judging = queue.byId(id);
    const { problem, status } = found(judging?.lane === 'run' && judging.user === account.id && judging, 'run');
    const outcome = submissions.outcomeOf(id);
    const shown = outcome
      ? runView(outcome, sightOf(site, problem, account))
      : { verdict: null, message: '', tests: [] };
    return { id, problem, status, ...shown };
  }

  return {
    async 'POST /api/v1/submissions'({ body, headers, account }) {
      const now = Date.now();
      const key = headers['idempotency-key'];
      // A repeat is answered even after the contest's end, and past the rate limit.
      const repeated = findRepeated(site, body, account, key);
      if (repeated) return summaryView(site, repeated, account);
      requireEntry(site, body, account, now);
      const program = programOf(site, body, account);
      await submitting.take(account.id);
      const entry = { contest: body.contest ?? null, now, isRanked: !isAdmin(account), idempotencyKey: key ?? null };
      // Asked again, since its twin may have come in during the wait.
      const submission = findRepeated(site, body, account, key) ?? submissions.byId(intake.submit(program, entry));
      return summaryView(site, found(submission, 'submission'), account);
    },

    'GET /api/v1/submissions': ({ query, account }) =>
      submissions
        .list(isAdmin(account) ? query : { ...query, user: account.name })
        .map((submission) => summaryView(site, submission, account)),

    'GET /api/v1/submissions/:id'({ params, account }) {
      const submission = submissions.byId(params.id);
      const mayRead = isAdmin(account) || submission?.userId === account.id;
      return submissionView(site, found(mayRead && submission, 'submission'), account);
    },

    'GET /api/v1/submissions/:id/judgings/:judging': ({ params, account }) =>
      submissionView(site, found(submissions.byId(params.id, params.judging), 'judging'), account),

    async 'POST /api/v1/runs'({ body, account }) {
      const program = programOf(site, body, account);
      requireSize('input', body.input ?? '', LIMITS.runInputBytes);
      await running.take(account.id);
      const lane = permissions.runningFor(body.problem, account).length > 0 ? 'contest' : 'practice';
      return runOf(intake.run(program, body.input ?? null, PRIORITY[lane]), account);
    },

    'GET /api/v1/runs/:id': ({ params, account }) => runOf(params.id, account),
  };
}
