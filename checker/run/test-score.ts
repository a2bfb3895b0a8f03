import { SCORE_TOLERANCE, type TestScoring } from '../problem/scoring.js';
import type { Points } from '../tools/protocols/protocol.js';

/** The score of an accepted test, or a phrase that says what is wrong with the points that the checker reported. */
export function computeAcceptedScore(
  points: Points | undefined,
  scoring: TestScoring | undefined,
): number | undefined | string {
  if (!scoring) return points?.kind === 'testlib' ? points.value : undefined;
  const { accepted, checkerScore, outOf, min = -Infinity } = scoring;
  if (!points || checkerScore === 'ignored')
    return accepted ?? (checkerScore === 'free' ? 'accepted, but named no score, which this test needs' : undefined);
  const { kind, value } = points;
  // Without the rounding, 7 points of 25 would be 7.000000000000001.
  if (kind === 'partial') return Number((value * (accepted ?? 0)).toPrecision(11));
  if (checkerScore === 'forbidden') return 'named a score, where the problem takes none';
  if (value < min) return `named the score ${value}, which is below ${min}`;
  if (checkerScore === 'free')
    return kind === 'multiplier' ? 'named a multiplier for a test with no greatest score' : value;
  const max = accepted ?? 0;
  if (outOf !== undefined) return max * Math.min(1, value / outOf);
  const bound = kind === 'multiplier' ? 1 : max;
  if (value < 0 || value > bound + SCORE_TOLERANCE)
    return `named the ${kind} ${value}, which is not from 0 to ${bound}`;
  return Math.min(max, kind === 'multiplier' ? max * value : value);
}

/** testlib has one exit status for any number of points. Zero is a rejection, even on a test that is worth nothing. */
export function isBelowFullMarks(points: Points | undefined, scoring: TestScoring | undefined): boolean {
  if (points?.kind !== 'testlib') return points?.kind === 'partial';
  return points.value === 0 || points.value < (scoring?.outOf ?? 0) - SCORE_TOLERANCE;
}
