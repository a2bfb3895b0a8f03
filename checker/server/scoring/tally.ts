/** The scoring rules for one entrant, as pure functions. */
import { FULL_POINTS } from '../../judge/points.js';
import type { ScoreboardCell, Group, Rules, Verdict } from '../api/index.js';
import { MINUTE } from '../base/time.js';
import { getDeadline, sharesPoints } from '../store/contests.js';

export const PENALTY_MINUTES = 20;

export interface Attempt {
  readonly id: number;
  readonly problem: string;
  readonly submittedAt: number;
  /** Null until it is first judged. */
  readonly verdict: Verdict | null;
  readonly solves: boolean;
  readonly score: number | null;
  readonly maxScore: number | null;
  readonly groups: readonly Pick<Group, 'name' | 'score'>[];
}

export interface Scoring {
  readonly rules: Rules;
  readonly problems: readonly string[];
  readonly start: number;
  readonly end: number;
  readonly lateMs: number;
  readonly latePenalty: number;
  /** Submissions from this time on count as pending. */
  readonly hiddenFrom: number;
}

export interface TalliedCell extends Omit<ScoreboardCell, 'first'> {
  /** The submission that solved it. */
  readonly solvedBy: number | null;
  /** The submission that counts, or under IOI rules the best one. */
  readonly countedId: number | null;
  /** The earliest submission that is pending. */
  readonly firstPending: number | null;
}

export interface Tally {
  readonly score: number;
  readonly penalty: number;
  /** The minute of the last solve, which breaks a tie under ICPC rules. */
  readonly last: number;
  readonly cells: readonly TalliedCell[];
}

/** Rounded, so that equal sums of fractions tie. */
export function sumRounded(values: Iterable<number>): number {
  return Number([...values].reduce((sum, value) => sum + value, 0).toFixed(6));
}

function isLate({ submittedAt }: Attempt, scoring: Scoring): boolean {
  return submittedAt >= getDeadline(scoring);
}

/** What an attempt is worth by itself. */
function getExactPoints(attempt: Attempt, scoring: Scoring): number {
  const points = attempt.score ?? (attempt.solves ? FULL_POINTS : 0);
  return isLate(attempt, scoring) ? (points * (100 - scoring.latePenalty)) / 100 : points;
}

function getPoints(attempt: Attempt, scoring: Scoring): number {
  return sumRounded([getExactPoints(attempt, scoring)]);
}

/**
 * The entrant's points for one problem after each of these attempts. IOI rules sum the best in each group so far,
 * homework takes the best attempt, and OI rules the last.
 */
export function computeRunningPoints(attempts: readonly Attempt[], scoring: Scoring): number[] {
  const best = new Map<string, number>();
  let whole = 0;
  return attempts.map((attempt) => {
    whole = Math.max(scoring.rules === 'oi' ? -Infinity : whole, getPoints(attempt, scoring));
    if (scoring.rules !== 'ioi') return whole;
    for (const { name, score } of attempt.groups) best.set(name, Math.max(best.get(name) ?? 0, score));
    return Math.max(whole, sumRounded(best.values()));
  });
}

function findSolving(counted: readonly Attempt[], points: readonly number[], rules: Rules): Attempt | undefined {
  return (rules === 'oi' ? counted.slice(-1) : counted).find(
    ({ solves, maxScore }, index) =>
      solves ||
      (rules === 'ioi' && maxScore !== null && maxScore > 0 && (points[index] ?? 0) >= sumRounded([maxScore])),
  );
}

/** Of equal attempts in a homework, one that is in time counts. */
function findScoring(counted: readonly Attempt[], scoring: Scoring): Attempt | undefined {
  if (scoring.rules === 'oi') return counted.at(-1);
  const best = counted.reduce((most, attempt) => Math.max(most, getPoints(attempt, scoring)), -Infinity);
  const equals = counted.filter((attempt) => getPoints(attempt, scoring) === best);
  return equals.findLast((attempt) => !isLate(attempt, scoring)) ?? equals.at(-1);
}

function computeCell(attempts: readonly Attempt[], scoring: Scoring): TalliedCell {
  const { rules, start, hiddenFrom } = scoring;
  // JE counts as pending, as ICPC's requirements for contest control systems specify.
  const isPending = ({ verdict, submittedAt }: Attempt): boolean =>
    verdict === null || verdict === 'JE' || submittedAt >= hiddenFrom;
  // Where marks are given, a submission that does not compile was still handed in, and scores 0.
  const counted = attempts.filter(
    (attempt) => !isPending(attempt) && (attempt.verdict !== 'CE' || sharesPoints(rules)),
  );
  const points = rules === 'icpc' ? [] : computeRunningPoints(counted, scoring);
  const solving = findSolving(counted, points, rules);
  const scored = (rules === 'icpc' ? solving : undefined) ?? findScoring(counted, scoring);
  // With points, a later submission can still change the score.
  const relevant = solving && rules === 'icpc' ? attempts.slice(0, attempts.indexOf(solving)) : attempts;
  const pending = relevant.filter(isPending);
  return {
    tries: solving ? counted.indexOf(solving) + 1 : counted.length,
    pending: pending.length,
    firstPending: pending[0]?.id ?? null,
    solvedAt: solving ? Math.floor((solving.submittedAt - start) / MINUTE) : null,
    solvedBy: solving?.id ?? null,
    countedId: scored?.id ?? null,
    score: rules === 'icpc' ? Number(solving !== undefined) : (points.at(-1) ?? 0),
    ...(scored && isLate(scored, scoring) && { late: true }),
  };
}

/** `attempts` are in the order in which they were submitted. */
export function computeTally(attempts: readonly Attempt[], scoring: Scoring): Tally {
  const byProblem = new Map(scoring.problems.map((problem) => [problem, [] as Attempt[]]));
  for (const attempt of attempts) {
    if (attempt.submittedAt >= scoring.start && attempt.submittedAt < scoring.end)
      byProblem.get(attempt.problem)?.push(attempt);
  }
  const cells = Array.from(byProblem.values(), (tried) => computeCell(tried, scoring));
  const timed = cells.filter(({ solvedAt }) => solvedAt !== null && scoring.rules === 'icpc');
  // The cells' own points are rounded, so three thirds of 100 would not tie with 100.
  const points = Array.from(byProblem.values(), (tried, index) => {
    const { score, countedId } = cells[index] as TalliedCell;
    const scored = score > 0 && sharesPoints(scoring.rules) && tried.find(({ id }) => id === countedId);
    return scored ? getExactPoints(scored, scoring) : score;
  });
  return {
    score: sumRounded(points),
    penalty: sumRounded(timed.map(({ solvedAt, tries }) => (solvedAt ?? 0) + PENALTY_MINUTES * (tries - 1))),
    last: Math.max(0, ...timed.map(({ solvedAt }) => solvedAt ?? 0)),
    cells,
  };
}

/** Negative if `a` ranks above `b`, and 0 for a tie. */
export function compareTallies(a: Tally, b: Tally): number {
  return b.score - a.score || a.penalty - b.penalty || a.last - b.last;
}
