/** Reacts to the queue's events: updates scoreboards, notifies clients, and queues the search for a counterexample. */
import type { Judging } from './queue/queue.js';
import { requestCounterexample } from './context/counterexamples.js';
import type { ServerContext } from './context/server-context.js';
import { toTestViews } from './views/outcome.js';
import { getVisibility, toSubmissionSummary } from './views/submission.js';
import type { EventStream } from './events/streams.js';

function listRecipients({ streams }: ServerContext, { user }: Judging): Set<EventStream> {
  return new Set([...streams.byUser(user), ...streams.admins]);
}

function handleStatusChange(context: ServerContext, judging: Judging): void {
  const { id, lane, status, user } = judging;
  if (judging.submission === null) {
    for (const stream of context.streams.byUser(user)) stream.send({ type: 'run', id, status });
    return;
  }
  const submission = lane === 'shrink' && status !== 'done' ? undefined : context.submissions.byId(judging.submission);
  if (!submission) return;
  const contest = submission.contest === null ? undefined : context.contests.byId(submission.contest);
  if (contest && status !== 'judging') context.scoreboards.update(contest, user);
  if (lane !== 'shrink' && (!contest || contest.counterexamples)) requestCounterexample(context, submission);
  for (const stream of listRecipients(context, judging))
    if (stream.account)
      stream.send({ type: 'submission', submission: toSubmissionSummary(context, submission, stream.account) });
}

export function addQueueListeners(context: ServerContext): void {
  context.queue.on('added', () => context.broadcaster.markQueueChanged());
  context.queue.on('holdUpChanged', () => context.broadcaster.markQueueChanged());
  context.queue.on('statusChanged', (judging) => {
    context.broadcaster.markQueueChanged();
    handleStatusChange(context, judging);
  });
  context.queue.on('progress', (judging, from, { total, tests }) => {
    const { submission } = judging;
    const recipients = listRecipients(context, judging);
    if (submission === null || recipients.size === 0) return;
    const contest = context.submissions.byId(submission)?.contest;
    for (const stream of recipients) {
      if (!stream.account) continue;
      const visibility = getVisibility(context, { ...judging, contest }, stream.account);
      if (!visibility.samplesOnly)
        stream.send({ type: 'tests', submission, from, total, tests: toTestViews(tests, visibility, from) });
    }
  });
}
