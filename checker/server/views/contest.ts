import type { Contest as ContestView, ContestPlan, ContestSummary } from '../api/index.js';
import { mayEnter, seesProblems } from '../library/permissions.js';
import type { Site } from '../site.js';
import { type Contest, isFrozen, labelOf, phaseOf } from '../store/contests.js';
import { type Account, isAdmin, type Users } from '../store/users.js';
import { isoOf, MINUTE } from '../time.js';
import { summaryOf } from './problem.js';

export function contestSummaryOf(contest: Contest, account: Account | undefined): ContestSummary {
  const { id, name, rules, start, end, freeze, entrants } = contest;
  return {
    ...{ id, name, rules, start: isoOf(start), end: isoOf(end), freeze: freeze === null ? null : isoOf(freeze) },
    ...{ phase: phaseOf(contest), frozen: isFrozen(contest), open: !entrants, mayEnter: mayEnter(contest, account) },
  };
}

function planOf({ id, name, rules, start, end, freeze, problems, entrants }: Contest, users: Users): ContestPlan {
  return {
    ...{ id, name, rules, start: isoOf(start), problems: [...problems] },
    ...{ minutes: (end - start) / MINUTE, freezeMinutes: Math.max(0, end - (freeze ?? end)) / MINUTE },
    entrants: entrants && [...entrants].flatMap((entrant) => users.byId(entrant)?.name ?? []),
  };
}

export function contestView(site: Site, contest: Contest, account: Account | undefined): ContestView {
  const standings = site.submissions.standingsOf(account?.id ?? 0, contest.id);
  const problems = (seesProblems(contest, account) ? contest.problems : []).flatMap((id, index) => {
    const served = site.library.byId(id);
    return served ? [{ ...summaryOf(served, standings), label: labelOf(index) }] : [];
  });
  const plan = isAdmin(account) ? planOf(contest, site.users) : null;
  return { ...contestSummaryOf(contest, account), problems, plan };
}
