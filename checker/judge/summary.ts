/** A submission's verdict is that of its first failed test, and its score comes from the `Scorer`. */
import type { Problem } from '../problem/problem.js';
import { aggregate } from '../problem/scoring.js';
import { CompileError } from '../program/compile.js';
import type { TestResult } from '../run/result.js';
import type { Result } from './result.js';
import type { Scorer } from './scorer.js';

type Summary = Omit<Result, 'problem' | 'submission' | 'language'>;

function createSummary(
  tests: readonly TestResult[],
  { verdict, message }: Pick<Summary, 'verdict' | 'message'>,
): Summary {
  return { verdict, message, score: null, tests, counterexample: null };
}

function findFirstFailure(tests: readonly TestResult[]): TestResult | undefined {
  return tests.find(({ verdict }) => verdict !== 'AC');
}

/** Throws a `JudgeError` if a score exceeds its bound. */
export function summarize(tests: readonly TestResult[], { scoring }: Problem, scorer: Scorer | undefined): Summary {
  // A score that rests on a fault of the problem's would be wrong, so JE comes first.
  const failed = (scorer && tests.find(({ verdict }) => verdict === 'JE')) ?? findFirstFailure(tests);
  // A custom grader may reject a submission that fails no test.
  const verdict = failed?.verdict ?? scorer?.findGraderVerdict() ?? 'AC';
  const message =
    failed?.message ?? (verdict === 'AC' ? '' : "every test passed, but the problem's grader rejected the scores");
  const summary = createSummary(tests, { verdict, message });
  if (scorer && summary.verdict !== 'JE') return { ...summary, ...scorer.computeTotals(summary.verdict) };
  const reported = scoring || failed ? [] : tests.flatMap(({ score }) => score ?? []);
  return reported.length > 0 ? { ...summary, score: aggregate('sum', reported) } : summary;
}

/** For a submission that did not compile, or whose judging broke off after these tests. */
export function summarizeError(error: Error, tests: readonly TestResult[], scorer: Scorer | undefined): Summary {
  const { message } = error;
  if (error instanceof CompileError)
    return { ...createSummary(tests, { verdict: 'CE', message }), ...scorer?.computeTotals('CE') };
  return createSummary(tests, (scorer ? undefined : findFirstFailure(tests)) ?? { verdict: 'JE', message });
}
