import type { Result, Verdict } from '../judge/result.js';

/** The package format knows only these four. */
type Kind = 'AC' | 'WA' | 'TLE' | 'RTE';

/** Every test's verdict must be permitted, and some test's must be among the required. */
export interface Expectation {
  readonly permitted: readonly Verdict[];
  readonly required: readonly Verdict[];
}

const ALL: readonly Kind[] = ['AC', 'WA', 'TLE', 'RTE'];

/** What each folder of submissions/ promises, by the ICPC package format. */
export const EXPECTATIONS: ReadonlyMap<string, Expectation> = new Map([
  ['accepted', { permitted: ['AC'], required: ['AC'] }],
  ['wrong_answer', { permitted: ['AC', 'WA'], required: ['WA'] }],
  ['time_limit_exceeded', { permitted: ['AC', 'TLE'], required: ['TLE'] }],
  ['run_time_error', { permitted: ['AC', 'RTE'], required: ['RTE'] }],
  ['rejected', { permitted: ALL, required: ['WA', 'TLE', 'RTE'] }],
  ['brute_force', { permitted: ['AC', 'TLE', 'RTE'], required: ['TLE', 'RTE'] }],
]);

function kindOf(verdict: Verdict): Verdict {
  return verdict === 'MLE' || verdict === 'OLE' ? 'RTE' : verdict;
}

/** How the result breaks the expectation, if it does. */
export function surpriseIn(
  { verdict, message, tests }: Result,
  { permitted, required }: Expectation,
): string | undefined {
  if (verdict === 'CE' || (verdict === 'JE' && tests.every((test) => test.verdict !== 'JE')))
    return `got ${verdict}: ${message}`;
  const stray = tests.find((test) => !permitted.includes(kindOf(test.verdict)));
  if (stray) return `got ${stray.verdict} on test ${stray.name}: ${stray.message}`;
  return tests.some((test) => required.includes(kindOf(test.verdict)))
    ? undefined
    : `got ${required.join(' or ')} on no test`;
}
