/** Keeps the entrants of the contests that are given to groups up to date. */
import { type Contest, type Contests, getPhase } from '../store/contests.js';
import type { Groups } from '../store/groups.js';
import type { Submissions } from '../store/submissions.js';

interface Stores {
  readonly contests: Contests;
  readonly groups: Groups;
  readonly submissions: Submissions;
}

/** Someone who has submitted stays entered after leaving a group, so that their results stand. */
export function listCurrentMembers({ groups, submissions }: Omit<Stores, 'contests'>, contest: Contest): Set<number> {
  const submitters = submissions.listRanked(contest.id).map(({ user }) => user);
  return new Set([...groups.listMembers(contest.groups), ...submitters.filter((user) => contest.members.has(user))]);
}

/** Call this after changing the members of these groups. A contest that has ended keeps its entrants. */
export function updateMembers(stores: Stores, changed: readonly number[]): void {
  for (const contest of stores.contests.all()) {
    if (getPhase(contest) !== 'ended' && contest.groups.some((group) => changed.includes(group)))
      stores.contests.save({ ...contest, members: listCurrentMembers(stores, contest) });
  }
}
