import { type Grade, isAccepted } from '../judge/grade.js';
import type { Result } from '../judge/result.js';
import { Scorer } from '../judge/scorer.js';
import { type Expectation, PACKAGE_VERDICTS } from '../problem/expectation.js';
import { SCORE_TOLERANCE } from '../problem/scoring.js';
import type { Verdict } from '../run/result.js';
import { listGroupsInScope, listTestsInScope } from '../testset/scope.js';
import type { TestSet } from '../testset/test-set.js';
import type { ProblemTools } from '../tools/problem-tools.js';

function isAmong(kinds: readonly string[], verdict: Verdict): boolean {
  return kinds.includes(verdict === 'MLE' || verdict === 'OLE' ? 'RTE' : verdict);
}

function checkVerdicts(
  testSet: TestSet,
  result: Result,
  { scope, permitted = PACKAGE_VERDICTS, required, message }: Expectation,
): string | undefined {
  const names = new Set(listTestsInScope(testSet, scope).map(({ name }) => name));
  if (testSet.subtasks && names.size === 0)
    return `is expected to get verdicts on ${scope ?? ''}, which is no subtask or test`;
  const tests = result.tests.filter(({ name }) => names.has(name));
  const place = scope === undefined ? '' : ` of ${scope}`;
  const stray = tests.find(({ verdict }) => !isAmong(permitted, verdict));
  if (stray) return `got ${stray.verdict} on test ${stray.name}${stray.message && `: ${stray.message}`}`;
  // A custom grader may reject a submission that fails no test.
  const graded = scope === undefined ? [result] : [];
  if (graded.some(({ verdict }) => !isAmong(permitted, verdict))) return `got ${result.verdict}: ${result.message}`;
  if (required && ![...tests, ...graded].some(({ verdict }) => isAmong(required, verdict)))
    return `got ${required.join(' or ')} on no test${place}`;
  if (message && !tests.some((test) => (test.feedback ?? test.message).includes(message)))
    return `got the message "${message}" on no test${place}`;
  return undefined;
}

async function computeGrades(tools: ProblemTools, testSet: TestSet, { tests }: Result): Promise<Map<string, Grade>> {
  const scorer = new Scorer(tools, testSet);
  for (const test of tests) await scorer.record(test.name, test);
  return scorer.computeGrades();
}

async function checkScore(
  tools: ProblemTools,
  testSet: TestSet,
  result: Result,
  { scope, score, isPartial }: Expectation,
): Promise<string | undefined> {
  if (!score && !isPartial) return undefined;
  const scoring = testSet.root;
  if (!scoring) return 'is expected to have a score, but the problem is pass-fail';
  const grades = await computeGrades(tools, testSet, result);
  const whole = grades.get(scoring.name);
  const total = result.score ?? 0;
  if (isPartial && scoring.grader && !(whole && isAccepted(whole)))
    return `got ${result.verdict}, which the grader does not accept in part`;
  if (isPartial && total === scoring.maxScore) return `got the full score of ${total}`;
  if (isPartial && testSet.subtasks && total === 0) return 'got no points';
  if (!score) return undefined;
  const [min, max] = score;
  const scores =
    scope === undefined
      ? [['', total] as const]
      : listGroupsInScope(testSet, scope).map(
          ({ name }) => [` on ${name || scope}`, grades.get(name)?.score ?? 0] as const,
        );
  if (scores.length === 0) return `is expected to have a score on ${scope ?? ''}, which is no group`;
  const [place, stray] = scores.find(([, got]) => got < min - SCORE_TOLERANCE || got > max + SCORE_TOLERANCE) ?? [];
  return place === undefined ? undefined : `scored ${stray}${place}, not ${min === max ? min : `${min} to ${max}`}`;
}

/** How the result breaks the expectations, if it does. */
export async function findUnmetExpectation(
  tools: ProblemTools,
  testSet: TestSet,
  result: Result,
  expectations: readonly Expectation[],
): Promise<string | undefined> {
  const { verdict, message, tests } = result;
  if (verdict === 'CE' || (verdict === 'JE' && tests.every((test) => test.verdict !== 'JE')))
    return `got ${verdict}: ${message}`;
  // The empty expectation finds a JE on a test that no other applies to.
  for (const expectation of [{}, ...expectations]) {
    const unmet =
      checkVerdicts(testSet, result, expectation) ??
      (verdict === 'JE' ? undefined : await checkScore(tools, testSet, result, expectation));
    if (unmet) return unmet;
  }
  return undefined;
}
