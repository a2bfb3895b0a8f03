/** Applies an admin's edit to a contest, preserving a freeze that has begun and the problems' labels. */
import { isDeepStrictEqual } from 'node:util';
import { joinWithAnd, type Message, msg } from '../../i18n/message.js';
import type { ContestPlan, PlanChanges } from '../api/index.js';
import { isEntered } from './permissions.js';
import { HttpError } from '../base/http-error.js';

import { type Contest, isFrozen, getLabel, getPhase, hidesResults, isOpen, sharesPoints } from '../store/contests.js';
import type { RankedSubmission, Submissions } from '../store/submissions.js';
import { listCurrentMembers } from './members.js';
import { buildContest, type PlanLookups } from './plan.js';

type EditLookups = PlanLookups & { readonly submissions: Submissions };

const FIELD_NAMES: Readonly<Record<keyof PlanChanges, Message>> = {
  name: msg('the name'),
  start: msg('the start'),
  minutes: msg('the length'),
  freezeMinutes: msg('the freeze'),
  rules: msg('the rules'),
  problems: msg('the problems'),
  entrants: msg('the entrants'),
  groups: msg('the groups'),
  public: msg('who sees the scoreboard'),
  lateMinutes: msg('the late deadline'),
  latePenalty: msg('the late penalty'),
  counterexamples: msg('who sees failing inputs'),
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

/** The members that the edited contest keeps. Those of a group that was taken off go, and the admin is asked first. */
function keepMembers(lookups: EditLookups, before: Contest, planned: Contest): ReadonlySet<number> {
  if (before.groups.some((group) => !planned.groups.includes(group))) return planned.members;
  if (getPhase(planned) !== 'ended') return listCurrentMembers(lookups, { ...planned, members: before.members });
  const added = planned.groups.filter((group) => !before.groups.includes(group));
  return new Set([...before.members, ...lookups.groups.listMembers(added)]);
}

export function applyPlan(lookups: EditLookups, before: Contest, plan: ContestPlan): Contest {
  // Once the freeze has begun, its planned length must not prevent shortening the contest.
  const freezeMinutes = isFrozen(before) ? Math.min(plan.freezeMinutes, plan.minutes) : plan.freezeMinutes;
  const planned = buildContest(lookups, { ...plan, freezeMinutes }, before.problems);
  const { freeze, unfrozen } = keepsFreeze(before, planned) && plan.rules !== 'homework' ? before : planned;
  const labelled = [...new Set([...(getPhase(before) === 'upcoming' ? [] : before.labelled), ...planned.problems])];
  const problems = labelled.filter((problem) => planned.problems.includes(problem));
  const members = keepMembers(lookups, before, planned);
  return { ...planned, freeze, unfrozen, labelled, problems, members, disqualified: before.disqualified };
}

export function requireUnchanged(plan: ContestPlan, seen: PlanChanges): void {
  const fields = Object.keys(seen) as (keyof PlanChanges)[];
  const stale = fields.filter((field) => !isDeepStrictEqual(seen[field], plan[field]));
  if (stale.length === 0) return;
  const names = joinWithAnd(stale.map((field) => FIELD_NAMES[field]));
  throw new HttpError(
    409,
    msg('someone has changed {names} meanwhile, so nothing was saved. Reload, and edit again.', { names }),
  );
}

function isCounted(contest: Contest, { user, problem, submittedAt }: RankedSubmission): boolean {
  const isInTime = submittedAt >= contest.start && submittedAt < contest.end;
  return isInTime && isEntered(contest, user) && contest.problems.includes(problem);
}

/** Whether the submissions must be judged again, because the new rules score a problem without points differently. */
export function changesScoring(before: Contest, after: Contest): boolean {
  return sharesPoints(before.rules) !== sharesPoints(after.rules);
}

/** Describes what the edit would reveal or discard. The admin must confirm these. */
export function listConsequences(submissions: Submissions, before: Contest, after: Contest): Message[] {
  const consequences = [];
  const oldPhase = getPhase(before);
  const newPhase = getPhase(after);
  if (oldPhase !== 'ended' && newPhase === 'ended')
    consequences.push(msg('This ends the contest now: submissions stop, and its editorials and secret tests open.'));
  if (oldPhase === 'upcoming' && newPhase === 'running')
    consequences.push(msg('This starts the contest now, and shows its problems.'));
  for (const problem of oldPhase === 'running' ? before.problems : []) {
    if (!after.problems.includes(problem))
      consequences.push(
        msg('Problem {label} leaves the contest, which then no longer keeps it secret.', {
          label: getLabel(before, problem),
        }),
      );
  }
  if (before.groups.length > 0 && isOpen(after))
    consequences.push(msg('With no group and no name left, every account may enter and see the problems.'));
  const counted = submissions.listRanked(before.id).filter((submission) => isCounted(before, submission));
  const count = counted.filter((submission) => !isCounted(after, submission)).length;
  if (count > 0)
    consequences.push(
      msg('{count, plural, one {# submission} other {# submissions}} will no longer count.', { count }),
    );
  if (counted.length === 0 || before.rules === after.rules) return consequences;
  if (before.rules === 'homework') consequences.push(msg("The entrants will see each other's marks."));
  if (hidesResults(before)) consequences.push(msg('The entrants will see their results now.'));
  if (changesScoring(before, after))
    consequences.push(msg('Every submission will be judged again under the new rules.'));
  return consequences;
}
