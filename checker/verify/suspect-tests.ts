import { Scorer } from '../judge/scorer.js';
import type { TestResult } from '../run/result.js';
import type { TestSet } from '../testset/test-set.js';
import type { ProblemTools } from '../tools/problem-tools.js';
import { findUnmetExpectation } from './expectation.js';
import type { JudgedSolution } from './verification.js';

/** The failed tests that the solution's surprise rests on. They are few, since each may take a whole time limit. */
export async function listSuspectTests(
  tools: ProblemTools,
  testSet: TestSet,
  { solution, result, surprise }: JudgedSolution,
): Promise<TestResult[]> {
  if (surprise === undefined) return [];
  const permissions = solution.expectations.map(({ scope, permitted }) => ({ scope, permitted }));
  for (const test of result.tests.filter(({ verdict }) => verdict !== 'AC')) {
    const alone = { ...result, verdict: test.verdict, tests: [test] };
    if ((await findUnmetExpectation(tools, testSet, alone, permissions)) !== undefined) return [test];
  }
  // Otherwise it lacks a required verdict or has the wrong score. Of a group's failures, only some count.
  const scorer = testSet.root && result.verdict !== 'JE' ? new Scorer(tools, testSet) : undefined;
  const suspects: TestResult[] = [];
  for (const test of result.tests) {
    if (test.verdict !== 'AC' && !scorer?.canSkip(test.name)) suspects.push(test);
    await scorer?.record(test.name, test);
  }
  return suspects;
}
