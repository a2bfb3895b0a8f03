import { errorMessage } from '../../base/errors.js';
import { canShrink } from '../../stress/failed-test.js';
import { log } from '../base/log.js';
import type { StoredSubmission } from '../store/submissions.js';
import type { ServerContext } from './server-context.js';

/** Queues the search for a counterexample, if the submission may have one that its owner may see, and has none yet. */
export function requestCounterexample(context: ServerContext, submission: StoredSubmission): void {
  const { library, permissions, submissions, users, intake } = context;
  const { id, verdict, problem, userId, judgingId } = submission;
  const served = library.byId(problem);
  if (!served || verdict === null || !canShrink(served.problem, { verdict })) return;
  if (!permissions.maySeeCounterexample(submission, users.byId(userId)) || submissions.findShrinkJudging(submission))
    return;
  try {
    intake.enqueueShrink(judgingId);
  } catch (error) {
    log(`no counterexample for submission ${id}: ${errorMessage(error)}`);
  }
}
