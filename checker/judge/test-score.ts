import type { TestScoring } from '../problem/scoring.js';
import type { Attempt } from '../run/execute.js';
import type { Points } from '../tools/protocols/protocol.js';

/** A test's share of a group may have no exact decimal for a validator to write. */
export const SCORE_TOLERANCE = 1e-6;

/** The score of an accepted test, or what is wrong with the one that the check named. */
function acceptedScore(
  { accepted, checkerScore: named, outOf, min: least = -Infinity }: TestScoring,
  points: Points | undefined,
): number | undefined | string {
  if (!points || named === 'ignored')
    return accepted ?? (named === 'free' ? 'accepted, but named no score, which this test needs' : undefined);
  const { kind, value } = points;
  if (named === 'forbidden') return 'named a score, where the problem takes none';
  if (value < least) return `named the score ${value}, which is below ${least}`;
  if (named === 'free') return kind === 'multiplier' ? 'named a multiplier for a test with no greatest score' : value;
  const most = accepted ?? 0;
  if (outOf !== undefined) return most * Math.min(1, value / outOf);
  const bound = kind === 'multiplier' ? 1 : most;
  if (value < 0 || value > bound + SCORE_TOLERANCE)
    return `named the ${kind} ${value}, which is not from 0 to ${bound}`;
  return Math.min(most, kind === 'multiplier' ? most * value : value);
}

/** testlib has one exit for full marks, for some and for none. None is a rejection even on a test worth nothing. */
export function fallsShort(points: Points | undefined, worth: TestScoring | undefined): boolean {
  if (points?.kind !== 'testlib') return false;
  return points.value === 0 || points.value < (worth?.outOf ?? 0) - SCORE_TOLERANCE;
}

/** Turns the points that a check named into the test's score. `worth` is missing in a pass-fail problem. */
export function scored(attempt: Attempt, worth: TestScoring | undefined): Attempt {
  const { failure, points, feedback = '' } = attempt;
  const fault = (what: string): Attempt => ({ ...attempt, failure: { verdict: 'JE', message: `the check ${what}` } });
  if (failure) {
    if (!worth) return attempt;
    if (points && failure.verdict === 'WA' && worth.checkerScore !== 'ignored')
      return fault('rejected, yet named a score');
    return { ...attempt, score: worth.rejected ?? 0 };
  }
  const score = worth ? acceptedScore(worth, points) : points?.kind === 'testlib' ? points.value : undefined;
  if (typeof score === 'string') return fault(score);
  return { ...attempt, score, failure: fallsShort(points, worth) ? { verdict: 'WA', message: feedback } : undefined };
}
