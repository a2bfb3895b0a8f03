/** A contest as an event feed of the ICPC Contest API, version 2026-01: https://ccs-specs.icpc.io/2026-01/contest_api */
import { digest } from '../../cache/cache.js';
import { getMaxPoints } from '../../judge/points.js';
import { getTitle } from '../../problem/problem.js';
import { VERDICT_WORDS } from '../../report/style.js';
import type { Language } from '../api/index.js';
import { formatTime, MINUTE, SECOND } from '../base/time.js';
import type { ProblemLibrary } from '../library/library.js';
import { loadAttempts } from '../scoring/attempts.js';
import type { Board } from '../scoring/board.js';
import { computeRunningPoints, PENALTY_MINUTES } from '../scoring/tally.js';
import { type Contest, getLabel } from '../store/contests.js';
import type { Database } from '../store/database.js';
import type { Submissions } from '../store/submissions.js';
import { type Entry, listEntries } from './entries.js';
import { describeMoment, describeState, formatRelativeTime, getFeedFreeze } from './feed-times.js';
import { listCountedIds } from './sources-zip.js';

export interface FeedSources {
  readonly database: Database;
  readonly submissions: Submissions;
  readonly library: ProblemLibrary;
  readonly languages: readonly Language[];
  readonly contest: Contest;
  /** The full view. */
  readonly board: Board;
}

type Event = readonly [type: string, data: { readonly id?: string; readonly [field: string]: unknown }];

const IDENTIFIER = /^\w(?:[\w.-]{0,34}[\w-])?$/;

/** The API allows 36 ASCII characters, so a hash stands in for any other id. */
function toIdentifier(id: string): string {
  return IDENTIFIER.test(id) ? id : digest(id).slice(0, 16);
}

function describeContest(contest: Contest): Event {
  const { id, name, start, end, rules } = contest;
  const freeze = getFeedFreeze(contest);
  const scoring =
    rules === 'icpc'
      ? { scoreboard_type: 'pass-fail', penalty_time: formatRelativeTime(PENALTY_MINUTES * MINUTE) }
      : { scoreboard_type: 'score' };
  return [
    'contest',
    {
      id: toIdentifier(id),
      name,
      formal_name: name,
      start_time: formatTime(start),
      duration: formatRelativeTime(end - start),
      ...(freeze !== undefined && { scoreboard_freeze_duration: formatRelativeTime(end - freeze) }),
      ...scoring,
    },
  ];
}

function* describeSetUp(
  { contest, library, languages, submissions, board }: FeedSources,
  entries: readonly Entry[],
): Generator<Event> {
  yield describeContest(contest);
  for (const [id, name] of Object.entries(VERDICT_WORDS))
    if (id !== 'JE') yield ['judgement-types', { id, name, solved: id === 'AC', penalty: id !== 'AC' && id !== 'CE' }];
  for (const id of new Set([...languages.map((language) => language.id), ...entries.map(({ language }) => language)])) {
    const { name = id, extensions = [] } = languages.find((language) => language.id === id) ?? {};
    yield ['languages', { id: toIdentifier(id), name, entry_point_required: false, extensions }];
  }
  for (const [ordinal, id] of contest.problems.entries()) {
    const problem = library.byId(id)?.problem;
    // Only a judging counts the generated tests.
    const judged = entries.findLast(
      (entry) => entry.problem === id && entry.verdict !== null && entry.verdict !== 'CE',
    );
    const count = submissions.getOutcome(judged?.judging ?? 0)?.total ?? problem?.tests.stored.length ?? 0;
    const maxScore = problem && contest.rules !== 'icpc' ? getMaxPoints(problem) : null;
    yield [
      'problems',
      {
        id: toIdentifier(id),
        label: getLabel(contest, id),
        name: problem ? getTitle(problem) : id,
        ordinal,
        time_limit: problem && Math.round(problem.limits.timeSeconds * SECOND) / SECOND,
        test_data_count: count,
        max_score: maxScore ?? undefined,
      },
    ];
  }
  for (const [id, { user }] of board.entries)
    yield ['teams', { id: String(id), name: user.displayName, label: user.name }];
}

/**
 * A reader of the feed takes each team's best judgement for a problem. So a judgement's score is the team's points for
 * the problem after it, which may come from several submissions.
 */
function mapRunningPoints({ database, contest }: FeedSources, included: ReadonlySet<number>): Map<number, number> {
  const points = new Map<number, number>();
  for (const attempts of contest.rules === 'icpc' ? [] : loadAttempts(database, contest.id).values()) {
    for (const id of contest.problems) {
      const own = attempts.filter((attempt) => attempt.problem === id && included.has(attempt.id));
      const running = computeRunningPoints(own, { ...contest, hiddenFrom: Infinity });
      own.forEach((attempt, index) => points.set(attempt.id, running[index] ?? 0));
    }
  }
  return points;
}

/** A JE has no judgement, since it is pending. */
function isJudged({ verdict }: Entry): boolean {
  return verdict !== null && verdict !== 'JE';
}

/** The resolver counts only accepted judgements. So any points make one accepted, but under ICPC rules only all do. */
function getJudgementType({ rules }: Contest, { verdict, score, solves }: Entry): Entry['verdict'] {
  if (rules === 'icpc') return verdict === 'AC' && !solves ? 'WA' : verdict;
  return (score ?? 0) > 0 ? 'AC' : verdict;
}

function* describeSubmissions(sources: FeedSources, entries: readonly Entry[]): Generator<Event> {
  const { contest } = sources;
  const points = mapRunningPoints(sources, new Set(entries.filter(isJudged).map(({ id }) => id)));
  for (const entry of entries) {
    const id = String(entry.id);
    const href = `contests/${contest.id}/sources.zip?submission=${id}`;
    yield [
      'submissions',
      {
        id,
        language_id: toIdentifier(entry.language),
        problem_id: toIdentifier(entry.problem),
        team_id: String(entry.userId),
        ...describeMoment(contest, entry.submittedAt),
        entry_point: null,
        files: [{ href, filename: 'files.zip', mime: 'application/zip' }],
      },
    ];
    if (!isJudged(entry)) continue;
    yield [
      'judgements',
      {
        id: String(entry.judging),
        submission_id: id,
        judgement_type_id: getJudgementType(contest, entry),
        score: points.has(entry.id) ? Math.max(0, points.get(entry.id) ?? 0) : undefined,
        ...describeMoment(contest, entry.startedAt ?? entry.submittedAt, 'start_'),
        ...describeMoment(contest, entry.finishedAt ?? entry.submittedAt, 'end_'),
      },
    ];
  }
}

function* describeAwards({ contest, board }: FeedSources): Generator<Event> {
  const rows = [...board.entries.keys()].map((id) => ({ id: String(id), row: board.findRow(id) }));
  const winners = rows.filter(({ row }) => row?.rank === 1 && row.score > 0).map(({ id }) => id);
  yield ['awards', { id: 'winner', citation: 'Contest winner', team_ids: winners }];
  for (const [index, problem] of contest.problems.entries()) {
    const id = `first-to-solve-${toIdentifier(problem)}`;
    const first = rows.filter(({ row }) => row?.cells[index]?.first).map((team) => team.id);
    if (first.length > 0 && IDENTIFIER.test(id))
      yield ['awards', { id, citation: `First to solve problem ${getLabel(contest, problem)}`, team_ids: first }];
  }
}

/** The submissions that the scoreboard takes into account. Under OI rules those are only the last and the pending. */
function listFeedEntries({ database, contest, board }: FeedSources): Entry[] {
  const counted = listCountedIds(board);
  return listEntries(database, contest.id).filter((entry) => {
    const { id, userId, problem, submittedAt } = entry;
    if (contest.rules === 'oi' && isJudged(entry) && !counted.has(id)) return false;
    return (
      board.entries.has(userId) &&
      contest.problems.includes(problem) &&
      submittedAt >= contest.start &&
      submittedAt < contest.end
    );
  });
}

/** The lines of the feed, as the contest stands now. It ends there, and does not wait for more events. */
export function listFeedLines(sources: FeedSources): string[] {
  const { contest } = sources;
  const now = Date.now();
  const entries = listFeedEntries(sources);
  const isFinal = now >= contest.end && entries.every(isJudged);
  const finalizedAt = isFinal
    ? entries.reduce((last, { finishedAt }) => Math.max(last, finishedAt ?? 0), 0)
    : undefined;
  const events: Event[] = [
    ...describeSetUp(sources, entries),
    ['state', describeState(contest, undefined, Math.min(now, contest.start))],
    ...describeSubmissions(sources, entries),
    ...(isFinal ? describeAwards(sources) : []),
    ['state', describeState(contest, finalizedAt, now)],
  ];
  return events.map(
    ([type, data]) => `${JSON.stringify({ type, id: type === 'contest' ? null : (data.id ?? null), data })}\n`,
  );
}
