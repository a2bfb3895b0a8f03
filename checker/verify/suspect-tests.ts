import { Scorer } from '../judge/scorer.js';
import type { TestResult } from '../run/result.js';
import type { TestSet } from '../testset/test-set.js';
import type { ProblemTools } from '../tools/problem-tools.js';
import { findUnmetExpectation } from './expectation.js';
import type { JudgedSolution } from './verification.js';

/** The first failure whose verdict is not permitted on its test, found by bisection. */
async function findForbiddenFailure(
  tools: ProblemTools,
  testSet: TestSet,
  { solution, result }: JudgedSolution,
): Promise<TestResult | undefined> {
  const permissions = solution.expectations.map(({ scope, permitted }) => ({ scope, permitted }));
  const failures = result.tests.filter(({ verdict }) => verdict !== 'AC');
  let low = 0;
  let high = failures.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    const start = { ...result, tests: failures.slice(0, middle + 1) };
    if ((await findUnmetExpectation(tools, testSet, start, permissions)) === undefined) low = middle + 1;
    else high = middle;
  }
  return failures[low];
}

/** The failed tests that the solution's surprise rests on. They are few, since each may take a whole time limit. */
export async function listSuspectTests(
  tools: ProblemTools,
  testSet: TestSet,
  judged: JudgedSolution,
): Promise<TestResult[]> {
  const { result, surprise } = judged;
  if (surprise === undefined) return [];
  const forbidden = await findForbiddenFailure(tools, testSet, judged);
  if (forbidden) return [forbidden];
  // Otherwise it lacks a required verdict or has the wrong score. Of a group's failures, only some count.
  const scorer = testSet.root && result.verdict !== 'JE' ? new Scorer(tools, testSet) : undefined;
  const suspects: TestResult[] = [];
  for (const test of result.tests) {
    if (test.verdict !== 'AC' && !scorer?.canSkip(test.name)) suspects.push(test);
    await scorer?.record(test.name, test);
  }
  return suspects;
}
