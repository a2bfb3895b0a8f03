/** Applies an admin's edit to a contest, preserving a freeze that has begun and the problems' labels. */
import { isDeepStrictEqual } from 'node:util';
import { pluralize } from '../../report/text.js';
import type { ContestPlan, PlanChanges } from '../api/index.js';
import { isEntered } from './permissions.js';
import { HttpError } from '../base/http-error.js';

import { type Contest, isFrozen, getLabel, getPhase } from '../store/contests.js';
import type { RankedSubmission, Submissions } from '../store/submissions.js';
import { buildContest, type PlanLookups } from './plan.js';

const FIELD_NAMES: Readonly<Record<keyof PlanChanges, string>> = {
  name: 'the name',
  start: 'the start',
  minutes: 'the length',
  freezeMinutes: 'the freeze',
  rules: 'the rules',
  problems: 'the problems',
  entrants: 'the entrants',
  public: 'who sees the scoreboard',
};

/**
 * Whether an edit keeps the freeze's state. An active freeze is always kept. A lifted freeze stays lifted, unless the
 * edit schedules a new one in the future by changing its length or by postponing the start.
 */
function keepsFreeze(before: Contest, planned: Contest): boolean {
  if (!before.unfrozen) return isFrozen(before);
  const isReplanned = planned.freezeMinutes !== before.freezeMinutes || getPhase(planned) === 'upcoming';
  return !isReplanned || (planned.freeze ?? 0) <= Date.now();
}

export function applyPlan(lookups: PlanLookups, before: Contest, plan: ContestPlan): Contest {
  // Once the freeze has begun, its planned length must not prevent shortening the contest.
  const freezeMinutes = isFrozen(before) ? Math.min(plan.freezeMinutes, plan.minutes) : plan.freezeMinutes;
  const planned = buildContest(lookups, { ...plan, freezeMinutes }, before.problems);
  const { freeze, unfrozen } = keepsFreeze(before, planned) ? before : planned;
  const labelled = [...new Set([...(getPhase(before) === 'upcoming' ? [] : before.labelled), ...planned.problems])];
  const problems = labelled.filter((problem) => planned.problems.includes(problem));
  return { ...planned, freeze, unfrozen, labelled, problems, disqualified: before.disqualified };
}

export function requireUnchanged(plan: ContestPlan, seen: PlanChanges): void {
  const fields = Object.keys(seen) as (keyof PlanChanges)[];
  const stale = fields.filter((field) => !isDeepStrictEqual(seen[field], plan[field]));
  if (stale.length === 0) return;
  const names = stale.map((field) => FIELD_NAMES[field]).join(' and ');
  throw new HttpError(409, `someone has changed ${names} meanwhile, so nothing was saved. Reload, and edit again.`);
}

function isCounted(contest: Contest, { user, problem, submittedAt }: RankedSubmission): boolean {
  const isInTime = submittedAt >= contest.start && submittedAt < contest.end;
  return isInTime && isEntered(contest, user) && contest.problems.includes(problem);
}

/** Describes what the edit would reveal or discard. The admin must confirm these. */
export function listConsequences(submissions: Submissions, before: Contest, after: Contest): string[] {
  const consequences = [];
  const oldPhase = getPhase(before);
  const newPhase = getPhase(after);
  if (oldPhase !== 'ended' && newPhase === 'ended')
    consequences.push('This ends the contest now: submissions stop, and its editorials and secret tests open.');
  if (oldPhase === 'upcoming' && newPhase === 'running')
    consequences.push('This starts the contest now, and shows its problems.');
  for (const problem of oldPhase === 'running' ? before.problems : []) {
    if (!after.problems.includes(problem))
      consequences.push(
        `Problem ${getLabel(before, problem)} leaves the contest, which then no longer keeps it secret.`,
      );
  }
  const dropped = submissions
    .listRanked(before.id)
    .filter((submission) => isCounted(before, submission) && !isCounted(after, submission));
  if (dropped.length > 0) consequences.push(`${pluralize(dropped.length, 'submission')} will no longer count.`);
  return consequences;
}
