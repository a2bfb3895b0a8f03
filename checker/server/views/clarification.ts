import type { Clarification, UnreadClarification } from '../api/index.js';
import { hasProblem, mayEnter, maySeeProblems } from '../contests/permissions.js';
import type { ServerContext } from '../context/server-context.js';
import type { StoredClarification } from '../store/clarifications.js';
import { getLabel, getPhase, isOpen } from '../store/contests.js';
import { type Account, isAdmin } from '../store/users.js';

/** Undefined if the account may not read it. */
export function toClarificationView(
  { contests, permissions }: ServerContext,
  item: StoredClarification,
  account: Account | undefined,
): Clarification | undefined {
  if (isAdmin(account) || item.askerId === account?.id) return item;
  const contest = permissions.getOwnContest(contests.require(item.contest), account);
  // Before the start, a clarification about a problem would reveal that problem.
  const mayRead = item.problem === null ? mayEnter(contest, account) : maySeeProblems(contest, account);
  return item.public && mayRead ? { ...item, asker: null } : undefined;
}

/** Once it has ended, a contest that is open to every account concerns only those who submitted in it. */
function listConcerningContests({ contests, permissions, submissions }: ServerContext, account: Account): string[] {
  const entered = new Set(submissions.listContestsEntered(account.id));
  return contests
    .all()
    .map((contest) => permissions.getOwnContest(contest, account))
    .filter((contest) => mayEnter(contest, account))
    .filter((contest) => getPhase(contest) !== 'ended' || !isOpen(contest) || entered.has(contest.id))
    .map(({ id }) => id);
}

export function listUnread(context: ServerContext, account: Account): StoredClarification[] {
  const { clarifications } = context;
  return isAdmin(account)
    ? clarifications.listUnreadQuestions(account.id)
    : clarifications.listUnreadAnswers(account.id, listConcerningContests(context, account));
}

export function toUnreadView(
  context: ServerContext,
  item: StoredClarification,
  account: Account,
): UnreadClarification | undefined {
  const view = toClarificationView(context, item, account);
  if (!view) return undefined;
  const contest = context.contests.require(item.contest);
  const served = context.library.byId(item.problem ?? '');
  const isNamed = served && hasProblem(contest, served) && context.permissions.mayRead(served, account);
  return {
    ...view,
    contest: { id: contest.id, name: contest.name },
    problemLabel:
      item.problem !== null && contest.labelled.includes(item.problem) ? getLabel(contest, item.problem) : null,
    problemNames: isNamed ? served.problem.names : {},
  };
}
