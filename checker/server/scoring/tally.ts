/** The ICPC and IOI scoring rules for one entrant, as pure functions. */
import type { ScoreboardCell, Group, Rules, Verdict } from '../api/index.js';
import { MINUTE } from '../base/time.js';

const PENALTY_MINUTES = 20;
/** The IOI score for solving a pass-fail problem. */
const FULL_SCORE = 100;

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
  /** Submissions from this time on count as pending. */
  readonly hiddenFrom: number;
}

export interface TalliedCell extends Omit<ScoreboardCell, 'first'> {
  /** The submission that solved it. */
  readonly solvedBy: number | null;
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
function sumRounded(values: Iterable<number>): number {
  return Number([...values].reduce((sum, value) => sum + value, 0).toFixed(6));
}

/** The points after each attempt: the sum of the best in each group so far. */
function computeRunningPoints(attempts: readonly Attempt[]): number[] {
  const best = new Map<string, number>();
  let whole = 0;
  return attempts.map(({ groups, score, solves }) => {
    whole = Math.max(whole, score ?? (solves ? FULL_SCORE : 0));
    for (const group of groups) best.set(group.name, Math.max(best.get(group.name) ?? 0, group.score));
    return Math.max(sumRounded([whole]), sumRounded(best.values()));
  });
}

function computeCell(attempts: readonly Attempt[], { rules, start, hiddenFrom }: Scoring): TalliedCell {
  // JE counts as pending, as ICPC's requirements for contest control systems specify.
  const isPending = ({ verdict, submittedAt }: Attempt): boolean =>
    verdict === null || verdict === 'JE' || submittedAt >= hiddenFrom;
  const counted = attempts.filter((attempt) => !isPending(attempt) && attempt.verdict !== 'CE');
  const points = rules === 'ioi' ? computeRunningPoints(counted) : [];
  const solving = counted.find(
    ({ solves, maxScore }, index) =>
      solves || (maxScore !== null && maxScore > 0 && (points[index] ?? 0) >= sumRounded([maxScore])),
  );
  // Under IOI rules a later submission can still score more, if the problem has no maximum score.
  const relevant = solving && rules === 'icpc' ? attempts.slice(0, attempts.indexOf(solving)) : attempts;
  const pending = relevant.filter(isPending);
  return {
    tries: solving ? counted.indexOf(solving) + 1 : counted.length,
    pending: pending.length,
    firstPending: pending[0]?.id ?? null,
    solvedAt: solving ? Math.floor((solving.submittedAt - start) / MINUTE) : null,
    solvedBy: solving?.id ?? null,
    score: rules === 'ioi' ? (points.at(-1) ?? 0) : Number(solving !== undefined),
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
  return {
    score: sumRounded(cells.map(({ score }) => score)),
    penalty: sumRounded(timed.map(({ solvedAt, tries }) => (solvedAt ?? 0) + PENALTY_MINUTES * (tries - 1))),
    last: Math.max(0, ...timed.map(({ solvedAt }) => solvedAt ?? 0)),
    cells,
  };
}

/** Negative if `a` ranks above `b`, and 0 for a tie. */
export function compareTallies(a: Tally, b: Tally): number {
  return b.score - a.score || a.penalty - b.penalty || a.last - b.last;
}
