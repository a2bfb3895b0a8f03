/** What follows when work moves: scoreboards, events, and the search for a counterexample. */
import { errorMessage } from '../../base/errors.js';
import { canShrink } from '../../stress/failed-test.js';
import type { Judging } from '../judging/queue.js';
import { log } from '../log.js';
import type { Site } from '../site.js';
import type { StoredSubmission } from '../store/submissions.js';
import { testsView } from '../views/outcome.js';
import { sightOf, summaryView } from '../views/submission.js';
import type { Stream } from './streams.js';

function audienceOf({ streams }: Site, { user }: Judging): Set<Stream> {
  return new Set([...streams.of(user), ...streams.admins]);
}

function deservesCounterexample(site: Site, { verdict, problem, userId }: StoredSubmission): boolean {
  const served = site.library.byId(problem);
  if (!served || verdict === null || !canShrink(served.problem, { verdict })) return false;
  return !site.permissions.isGuarded(problem, site.users.byId(userId));
}

function onMoved(site: Site, judging: Judging): void {
  const { id, lane, status, user } = judging;
  if (judging.submission === null) {
    for (const stream of site.streams.of(user)) stream.send({ type: 'run', id, status });
    return;
  }
  const submission = lane === 'shrink' && status !== 'done' ? undefined : site.submissions.byId(judging.submission);
  if (!submission) return;
  const contest = submission.contest === null ? undefined : site.contests.byId(submission.contest);
  if (contest && status !== 'judging') site.scoreboards.update(contest, user);
  try {
    if (!contest && lane !== 'shrink' && deservesCounterexample(site, submission)) site.intake.shrink(id);
  } catch (error) {
    log(`no counterexample for submission ${submission.id}: ${errorMessage(error)}`);
  }
  for (const stream of audienceOf(site, judging))
    if (stream.account) stream.send({ type: 'submission', submission: summaryView(site, submission, stream.account) });
}

export function followQueue(site: Site): void {
  site.queue.on('added', () => site.ticker.queueMoved());
  site.queue.on('heldUp', () => site.ticker.queueMoved());
  site.queue.on('moved', (judging) => {
    site.ticker.queueMoved();
    onMoved(site, judging);
  });
  site.queue.on('progress', (judging, from, { total, tests }) => {
    const { submission, problem } = judging;
    for (const stream of audienceOf(site, judging)) {
      if (submission === null || !stream.account) continue;
      const shown = testsView(tests, sightOf(site, problem, stream.account), from);
      stream.send({ type: 'tests', submission, from, total, tests: shown });
    }
  });
}
