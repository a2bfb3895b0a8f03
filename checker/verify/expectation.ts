import type { Result, Verdict } from '../judge/result.js';
import { type Grade, Scorer } from '../judge/scorer.js';
import { SCORE_TOLERANCE } from '../judge/test-score.js';
import { type Expectation, PACKAGE_VERDICTS, matchesPattern } from '../problem/expectation.js';
import type { Group } from '../problem/scoring.js';

function isAmong(kinds: readonly string[], verdict: Verdict): boolean {
  return kinds.includes(verdict === 'MLE' || verdict === 'OLE' ? 'RTE' : verdict);
}

function testSurprise(
  result: Result,
  { scope, permitted = PACKAGE_VERDICTS, required, message }: Expectation,
): string | undefined {
  const tests = result.tests.filter(({ name }) => matchesPattern(scope, name));
  const place = scope === undefined ? '' : ` of ${scope}`;
  const stray = tests.find(({ verdict }) => !isAmong(permitted, verdict));
  if (stray) return `got ${stray.verdict} on test ${stray.name}${stray.message && `: ${stray.message}`}`;
  if (required && !tests.some(({ verdict }) => isAmong(required, verdict)))
    return `got ${required.join(' or ')} on no test${place}`;
  if (message && !tests.some((test) => (test.feedback ?? test.message).includes(message)))
    return `got the message "${message}" on no test${place}`;
  return undefined;
}

function gradesOf({ tests }: Result, scoring: Group): Map<string, Grade> {
  const tally = new Scorer(scoring);
  for (const test of tests) tally.record(test.name, test);
  return tally.grades();
}

function scoreSurprise(
  result: Result,
  { scope, score, isPartial }: Expectation,
  scoring: Group | undefined,
): string | undefined {
  if (!score && !isPartial) return undefined;
  if (!scoring) return 'is expected to have a score, but the problem is pass-fail';
  const grades = gradesOf(result, scoring);
  const total = result.score ?? 0;
  if (isPartial && scoring.grader && !grades.get(scoring.name)?.isAccepted)
    return `got ${result.verdict}, which the grader does not accept in part`;
  if (isPartial && total === scoring.maxScore) return `got the full score of ${total}`;
  if (!score) return undefined;
  const [least, most] = score;
  const scores =
    scope === undefined
      ? [['', total] as const]
      : [...grades].flatMap(([name, grade]) =>
          matchesPattern(scope, name, false) ? [[` on ${name}`, grade.score] as const] : [],
        );
  if (scores.length === 0) return `is expected to have a score on ${scope ?? ''}, which is no group`;
  const [place, stray] = scores.find(([, got]) => got < least - SCORE_TOLERANCE || got > most + SCORE_TOLERANCE) ?? [];
  return place === undefined
    ? undefined
    : `scored ${stray}${place}, not ${least === most ? least : `${least} to ${most}`}`;
}

/** How the result breaks the expectations, if it does. */
export function surpriseIn(
  result: Result,
  expectations: readonly Expectation[],
  scoring: Group | undefined,
): string | undefined {
  const { verdict, message, tests } = result;
  if (verdict === 'CE' || (verdict === 'JE' && tests.every((test) => test.verdict !== 'JE')))
    return `got ${verdict}: ${message}`;
  // The empty expectation finds a JE on a test that no other is about.
  return [{}, ...expectations]
    .map(
      (expectation) =>
        testSurprise(result, expectation) ??
        (verdict === 'JE' ? undefined : scoreSurprise(result, expectation, scoring)),
    )
    .find(Boolean);
}
