import { quoteToken } from '../../generators/base/tokens.js';
import { ProblemJudge } from '../judge/problem-judge.js';
import { PLAIN_CHECK } from '../problem/check.js';
import { ProblemTools } from '../tools/problem-tools.js';
import type { AuditContext } from './audit-context.js';
import { hasTestableCheck } from './check.js';
import { type Finding, type JudgedSolution, limitFindings, warning } from './verification.js';

function isWronglyAccepted({ solution, result, surprise }: JudgedSolution): boolean {
  const mustBeWrong = solution.expectations.some(({ required }) => required?.includes('WA'));
  return mustBeWrong && surprise !== undefined && result.verdict === 'AC';
}

/**
 * If a wrong submission passes, either the tests or the checker are too weak. It can only be the checker where the
 * output differs from the answer, so this shows such an output.
 */
export async function findAcceptedWrongOutputs(
  context: AuditContext,
  { workspace, problem }: ProblemTools,
  judged: readonly JudgedSolution[],
): Promise<Finding[]> {
  const suspects = hasTestableCheck(problem) ? judged.filter(isWronglyAccepted) : [];
  if (suspects.length === 0) return [];
  const comparing = new ProblemTools(workspace, { ...problem, check: PLAIN_CHECK, scoring: undefined });
  const options = { keepsFeedback: true, resultCache: await context.submissions.open(comparing) };
  const judge = new ProblemJudge(comparing, options, () => undefined);
  const findings = await context.collect(suspects, async ({ solution, file }) => {
    const differing = (await judge.judge(file)).tests.find(({ verdict }) => verdict === 'WA');
    if (!differing) return [];
    const { name, got = '', expected = '' } = differing;
    const example = `${quoteToken(got.trim())} where the answer is ${quoteToken(expected.trim())}`;
    return [warning(`the check accepts every output of ${solution.name}: on test ${name} it prints ${example}`)];
  });
  return limitFindings(findings);
}
