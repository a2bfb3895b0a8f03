import { DEFAULT_LIMITS } from '../../problem/problem.js';
import type { Submission } from '../api/index.js';
import { SubmissionSummary } from '../api/submissions.js';
import type { Site } from '../site.js';
import type { StoredSubmission } from '../store/submissions.js';
import { type Account, isAdmin } from '../store/users.js';
import { outcomeView, roundUsage, type Sight, testsView } from './outcome.js';

export function sightOf({ permissions, library }: Site, problem: string, account: Account): Sight {
  const guarded = permissions.isGuarded(problem, account);
  const limits = guarded ? (library.byId(problem)?.problem.limits ?? DEFAULT_LIMITS) : undefined;
  return { guarded, isAdmin: isAdmin(account), limits };
}

/** Every summary that a contestant gets comes through here. */
export function summaryView(site: Site, submission: StoredSubmission, account: Account): SubmissionSummary {
  const summary = SubmissionSummary.parse(submission);
  const { cpuMs, memoryKb } = summary;
  if (cpuMs === null || memoryKb === null) return summary;
  const { limits } = sightOf(site, submission.problem, account);
  return limits ? { ...summary, ...roundUsage({ cpuMs, memoryKb }, limits) } : summary;
}

export function submissionView(site: Site, submission: StoredSubmission, account: Account): Submission {
  const { submissions, queue } = site;
  const sight = sightOf(site, submission.problem, account);
  const outcome = submissions.outcomeOf(submission.judgingId);
  const progress = queue.progressOf(submission.judgingId);
  const shrink = sight.guarded ? undefined : submissions.shrinkOf(submission);
  return {
    ...summaryView(site, submission, account),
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
