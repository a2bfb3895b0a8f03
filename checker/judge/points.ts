/** Marks for a class. A problem keeps its own points, and one that has none shares 100 among its tests. */
import type { Problem } from '../problem/problem.js';
import type { Result } from './result.js';

export const FULL_POINTS = 100;

/** Null where the problem sets no bound. */
export function getMaxPoints({ scoring }: Problem): number | null {
  return scoring ? scoring.maxScore : FULL_POINTS;
}

/** Null after a judge error. A problem without points must have been judged on all its tests. */
export function computePoints({ scoring }: Problem, result: Result | undefined): number | null {
  if (!result) return 0;
  const { verdict, score, tests } = result;
  if (verdict === 'JE' || tests.some((test) => test.verdict === 'JE')) return null;
  if (scoring || tests.length === 0) return score ?? 0;
  return (FULL_POINTS * tests.filter((test) => test.verdict === 'AC').length) / tests.length;
}
