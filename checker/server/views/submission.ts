import { DEFAULT_LIMITS, getTimeFactor, type Limits } from '../../problem/limits.js';
import type { Submission } from '../api/index.js';
import { SubmissionSummary } from '../api/submissions.js';
import type { ServerContext } from '../context/server-context.js';
import type { StoredSubmission } from '../store/submissions.js';
import { type Account, isAdmin } from '../store/users.js';
import { toOutcomeView, roundUsage, type Visibility, toTestViews } from './outcome.js';

/** The limits that a submission in this language is held to. */
function getLimits(context: ServerContext, problem: string, id: string): Limits {
  const limits = context.library.byId(problem)?.problem.limits ?? DEFAULT_LIMITS;
  const time_factor = context.listLanguages().find((language) => language.id === id)?.timeFactor;
  return { ...limits, timeSeconds: limits.timeSeconds * getTimeFactor(limits, { id, time_factor }) };
}

export function getVisibility(
  context: ServerContext,
  { problem, language }: { readonly problem: string; readonly language: string },
  account: Account,
): Visibility {
  const guarded = context.permissions.isGuarded(problem, account);
  return { guarded, isAdmin: isAdmin(account), limits: guarded ? getLimits(context, problem, language) : undefined };
}

/** Every summary sent to a contestant must be built here, because this rounds its time and memory. */
export function toSubmissionSummary(
  context: ServerContext,
  submission: StoredSubmission,
  account: Account,
): SubmissionSummary {
  const summary = SubmissionSummary.parse(submission);
  const { cpuMs, memoryKb } = summary;
  if (cpuMs === null || memoryKb === null) return summary;
  const { limits } = getVisibility(context, submission, account);
  return limits ? { ...summary, ...roundUsage({ cpuMs, memoryKb }, limits) } : summary;
}

export function toSubmissionView(context: ServerContext, submission: StoredSubmission, account: Account): Submission {
  const { submissions, queue } = context;
  const visibility = getVisibility(context, submission, account);
  const outcome = submissions.getOutcome(submission.judgingId);
  const progress = queue.getProgress(submission.judgingId);
  const shrink = visibility.guarded ? undefined : submissions.findShrinkJudging(submission);
  return {
    ...toSubmissionSummary(context, submission, account),
    ...(outcome
      ? toOutcomeView(outcome, visibility)
      : {
          message: '',
          groups: [],
          tests: toTestViews(progress?.tests ?? [], visibility),
          totalTests: progress?.total ?? null,
        }),
    source: submissions.getSource(submission),
    counterexample: (shrink && submissions.getOutcome(shrink.id)?.counterexample) ?? null,
    shrinking: shrink?.state === 'queued' || shrink?.state === 'judging',
    guarded: visibility.guarded,
    judgings: submissions.listJudgings(submission.id),
  };
}
