import { KIB } from '../../bounds.js';
import { suggest } from '../../suggest.js';
import type { Parsed, Run } from '../api/index.js';
import { LIMITS } from '../api/limits.js';
import type { SUBMISSION_ROUTES } from '../api/submissions.js';
import type { Handlers } from '../http/handlers.js';
import { PRIORITY, type Program } from '../judging/intake.js';
import { mayEnter } from '../library/permissions.js';
import { found, Refusal } from '../refusal.js';
import type { Site } from '../site.js';
import { phaseOf } from '../store/contests.js';
import { type Account, isAdmin } from '../store/users.js';
import { Throttle } from '../throttle.js';
import { runView } from '../views/outcome.js';
import { sightOf, submissionView } from '../views/submission.js';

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

function requireEntry(
  { contests, permissions }: Site,
  { problem, contest: id }: Sent,
  account: Account,
  now: number,
): void {
  if (id === undefined || id === null) {
    const [running] = permissions.runningFor(problem, account);
    if (running) throw new Refusal(409, `while the contest "${running.id}" runs, submit this problem there`);
    return;
  }
  const contest = found(contests.byId(id), 'contest');
  if (!mayEnter(contest, account)) throw new Refusal(403, 'you are not entered in this contest');
  const phase = phaseOf(contest, now);
  // An admin may try the problems out at any time, and is not on the scoreboard.
  if (phase !== 'running' && !isAdmin(account))
    throw new Refusal(409, `the contest has ${phase === 'ended' ? 'ended' : 'not started'}`);
  found(contest.problems.includes(problem), 'problem in this contest');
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
    async 'POST /api/v1/submissions'({ body, account }) {
      const now = Date.now();
      requireEntry(site, body, account, now);
      const program = programOf(site, body, account);
      await submitting.take(account.id);
      return found(submissions.byId(intake.submit(program, body.contest ?? null, now)), 'submission');
    },

    'GET /api/v1/submissions': ({ query, account }) =>
      submissions.list(isAdmin(account) ? query : { ...query, user: account.name }),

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
