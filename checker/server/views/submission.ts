import type { Translate } from '../../i18n/message.js';
import { ENGLISH } from '../../i18n/translator.js';
import { DEFAULT_LIMITS, getTimeFactor, type Limits } from '../../problem/limits.js';
import type { Submission } from '../api/index.js';
import { SubmissionSummary } from '../api/submissions.js';
import type { ServerContext } from '../context/server-context.js';
import { getSampleNames } from '../judging/samples.js';
import { getDeadline } from '../store/contests.js';
import type { StoredSubmission } from '../store/submissions.js';
import { type Account, isAdmin } from '../store/users.js';
import { keepSamples, toOutcomeView, roundUsage, type Visibility, toTestViews } from './outcome.js';
import { wordOutcome } from './wording.js';

/** The limits that a submission in this language is held to. */
function getLimits(context: ServerContext, problem: string, id: string): Limits {
  const limits = context.library.byId(problem)?.problem.limits ?? DEFAULT_LIMITS;
  const time_factor = context.listLanguages().find((language) => language.id === id)?.timeFactor;
  return { ...limits, timeSeconds: limits.timeSeconds * getTimeFactor(limits, { id, time_factor }) };
}

export function getVisibility(
  context: ServerContext,
  { problem, language, contest = null }: Pick<StoredSubmission, 'problem' | 'language'> & { contest?: string | null },
  account: Account,
  translate: Translate = ENGLISH.translate,
): Visibility {
  const guarded = context.permissions.isGuarded(problem, account);
  const samplesOnly = context.permissions.showsSamplesOnly(contest, account);
  const served = context.library.byId(problem);
  return {
    guarded,
    samplesOnly,
    samples: served ? getSampleNames(served.problem) : new Set(),
    translate,
    isAdmin: isAdmin(account),
    limits: guarded ? getLimits(context, problem, language) : undefined,
  };
}

/** Undefined if the account may not see the problem now, or if another problem has taken its id since. */
function findProblemNames(
  { library, permissions }: ServerContext,
  { problem, submittedAt }: StoredSubmission,
  account: Account,
): SubmissionSummary['problemNames'] {
  const served = library.byId(problem);
  const isShown = served && served.servedSince <= Date.parse(submittedAt) && permissions.mayRead(served, account);
  return isShown ? served.problem.names : undefined;
}

/** Every summary sent to a contestant must be built here, because this hides or rounds its figures. */
export function toSubmissionSummary(
  context: ServerContext,
  submission: StoredSubmission,
  account: Account,
): SubmissionSummary {
  const contest = context.contests.byId(submission.contest ?? '');
  const isLate = contest && contest.lateMs > 0 && Date.parse(submission.submittedAt) >= getDeadline(contest);
  const summary = {
    ...SubmissionSummary.parse(submission),
    problemNames: findProblemNames(context, submission, account),
    contestName: contest?.name,
    latePenalty: isLate ? contest.latePenalty : undefined,
  };
  if (context.permissions.showsSamplesOnly(submission.contest, account)) {
    const outcome = context.submissions.getOutcome(submission.judgingId);
    const verdict = outcome ? keepSamples(outcome, getVisibility(context, submission, account)).verdict : null;
    return { ...summary, verdict, score: null, maxScore: null, cpuMs: null, memoryKb: null, samplesOnly: true };
  }
  const { cpuMs, memoryKb } = summary;
  if (cpuMs === null || memoryKb === null) return summary;
  const { limits } = getVisibility(context, submission, account);
  return limits ? { ...summary, ...roundUsage({ cpuMs, memoryKb }, limits) } : summary;
}

export function toSubmissionView(
  context: ServerContext,
  submission: StoredSubmission,
  account: Account,
  translate: Translate,
): Submission {
  const { submissions, queue } = context;
  const visibility = getVisibility(context, submission, account, translate);
  const outcome = submissions.getOutcome(submission.judgingId);
  const progress = visibility.samplesOnly ? undefined : queue.getProgress(submission.judgingId);
  const showsShrink =
    context.permissions.maySeeCounterexample(submission, account) &&
    !context.verifier.hasWrongSolution(submission.problem);
  const shrink = showsShrink ? submissions.findShrinkJudging(submission) : undefined;
  const shrunk = shrink && submissions.getOutcome(shrink.id);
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
    counterexample: shrunk ? wordOutcome(shrunk, translate).counterexample : null,
    shrinking: shrink?.state === 'queued' || shrink?.state === 'judging',
    guarded: visibility.guarded,
    judgings: visibility.samplesOnly ? [] : submissions.listJudgings(submission.id),
  };
}
