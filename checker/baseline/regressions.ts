/** Compares a result with its baseline for worse verdicts, scores and times. */
import type { Outcome } from './baseline.js';

/** CPU time counts as a slowdown, and not as noise, when it has grown by both this factor and `SLACK_MS`. */
const SLOWDOWN_FACTOR = 1.5;
const SLACK_MS = 50;
/** Starting a process varies by about this much, which adds up over many tests. */
const SLACK_MS_PER_TEST = 2;

type Test = Outcome['tests'][number];

function pairPreviouslyPassed(before: Outcome, now: Outcome): [earlier: Test, test: Test][] {
  const passed = new Map(before.tests.filter(({ verdict }) => verdict === 'AC').map((test) => [test.name, test]));
  return now.tests.flatMap((test) => {
    const earlier = passed.get(test.name);
    return earlier ? [[earlier, test]] : [];
  });
}

/** AC ranks highest. All failing verdicts rank equally, except that running no test at all ranks lowest. */
function rankOf({ verdict, tests }: Outcome): number {
  return verdict === 'AC' ? 2 : Number(tests.length > 0);
}

function findWorseVerdicts(before: Outcome, now: Outcome): string[] {
  const broken = pairPreviouslyPassed(before, now)
    .filter(([, { verdict }]) => verdict !== 'AC')
    .map(([, { name, verdict }]) => `test ${name} was AC, and is now ${verdict}`);
  const earlierScore = before.score ?? 0;
  const score = now.score ?? 0;
  return [
    ...(broken.length === 0 && rankOf(now) < rankOf(before)
      ? [`it was ${before.verdict}, and is now ${now.verdict}`]
      : []),
    ...(score < earlierScore ? [`its score was ${earlierScore}, and is now ${score}`] : []),
    ...broken,
  ];
}

function describeSlowdown(what: string, earlierMs: number, ms: number, slackMs: number): string[] {
  return ms > SLOWDOWN_FACTOR * earlierMs && ms > earlierMs + slackMs
    ? [`${what} took ${earlierMs} ms, and now ${ms} ms`]
    : [];
}

/** If the submission was judged `again`, each test counts with the lower of its two times. */
function findSlowdowns(before: Outcome, now: Outcome, again: Outcome = now): string[] {
  const retimed = new Map(pairPreviouslyPassed(now, again).map(([, { name, cpuMs }]) => [name, cpuMs]));
  const times = pairPreviouslyPassed(before, now)
    .filter(([, { verdict }]) => verdict === 'AC')
    .map(([earlier, { name, cpuMs }]) => ({
      name,
      earlierMs: earlier.cpuMs,
      ms: Math.min(cpuMs, retimed.get(name) ?? cpuMs),
    }));
  const single = times.flatMap(({ name, earlierMs, ms }) => describeSlowdown(`test ${name}`, earlierMs, ms, SLACK_MS));
  if (single.length > 0) return single;
  const total = (field: 'earlierMs' | 'ms'): number => times.reduce((sum, time) => sum + time[field], 0);
  return describeSlowdown(
    'the tests together',
    total('earlierMs'),
    total('ms'),
    SLACK_MS + SLACK_MS_PER_TEST * times.length,
  );
}

/**
 * Describes each regression. A slowdown counts only if a second judging confirms it. A submission that is not in the
 * baseline must be accepted.
 */
export async function findRegressions(
  before: Outcome | undefined,
  now: Outcome,
  judgeAgain: () => Promise<Outcome>,
): Promise<string[]> {
  if (!before) return now.verdict === 'AC' ? [] : [`it is not in the baseline, and is ${now.verdict}`];
  const slower = findSlowdowns(before, now).length > 0 ? findSlowdowns(before, now, await judgeAgain()) : [];
  return [...findWorseVerdicts(before, now), ...slower];
}
