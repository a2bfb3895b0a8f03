import type { Submission } from '../api/index.js';
import type { Site } from '../site.js';
import type { StoredSubmission } from '../store/submissions.js';
import { type Account, isAdmin } from '../store/users.js';
import { outcomeView, type Sight, testsView } from './outcome.js';

export function sightOf({ permissions }: Pick<Site, 'permissions'>, problem: string, account: Account): Sight {
  return { guarded: permissions.isGuarded(problem, account), isAdmin: isAdmin(account) };
}

export function submissionView(site: Site, submission: StoredSubmission, account: Account): Submission {
  const { submissions, queue } = site;
  const sight = sightOf(site, submission.problem, account);
  const outcome = submissions.outcomeOf(submission.judgingId);
  const progress = queue.progressOf(submission.judgingId);
  const shrink = sight.guarded ? undefined : submissions.shrinkOf(submission);
  return {
    ...submission,
    ...(outcome
      ? outcomeView(outcome, sight)
      : {
          message: '',
          groups: [],
          tests: testsView(progress?.tests ?? [], sight),
          totalTests: progress?.total ?? null,
        }),
    source: submissions.sourceOf(submission),
    counterexample: (shrink && submissions.outcomeOf(shrink.id)?.counterexample) ?? null,
    shrinking: shrink?.state === 'queued' || shrink?.state === 'judging',
    guarded: sight.guarded,
    judgings: submissions.judgingsOf(submission.id),
  };
}
