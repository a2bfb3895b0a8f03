/** How a result is worse than an earlier one. */
import type { Outcome } from './baseline.js';

/** CPU time is beyond noise when it has grown by both this factor and this much. */
const FACTOR = 1.5;
const SLACK_MS = 50;
/** Starting a process varies by about this much, which adds up over many tests. */
const SLACK_MS_A_TEST = 2;

type Test = Outcome['tests'][number];

function passedBefore(before: Outcome, now: Outcome): [earlier: Test, test: Test][] {
  const passed = new Map(before.tests.filter(({ verdict }) => verdict === 'AC').map((test) => [test.name, test]));
  return now.tests.flatMap((test) => {
    const earlier = passed.get(test.name);
    return earlier ? [[earlier, test]] : [];
  });
}

/** One way of failing is no worse than another, but not to run at all is. */
function rankOf({ verdict, tests }: Outcome): number {
  return verdict === 'AC' ? 2 : Number(tests.length > 0);
}

function worseVerdicts(before: Outcome, now: Outcome): string[] {
  const broken = passedBefore(before, now)
    .filter(([, { verdict }]) => verdict !== 'AC')
    .map(([, { name, verdict }]) => `test ${name} was AC, and is now ${verdict}`);
  const [earlierScore, score] = [before.score ?? 0, now.score ?? 0];
  return [
    ...(broken.length === 0 && rankOf(now) < rankOf(before)
      ? [`it was ${before.verdict}, and is now ${now.verdict}`]
      : []),
    ...(score < earlierScore ? [`its score was ${earlierScore}, and is now ${score}`] : []),
    ...broken,
  ];
}

function slowdown(what: string, earlierMs: number, ms: number, slackMs: number): string[] {
  return ms > FACTOR * earlierMs && ms > earlierMs + slackMs ? [`${what} took ${earlierMs} ms, and now ${ms} ms`] : [];
}

/** Each test counts with the better of its times, where it was judged `again`. */
function slowdowns(before: Outcome, now: Outcome, again: Outcome = now): string[] {
  const retimed = new Map(passedBefore(now, again).map(([, { name, cpuMs }]) => [name, cpuMs]));
  const times = passedBefore(before, now)
    .filter(([, { verdict }]) => verdict === 'AC')
    .map(([earlier, { name, cpuMs }]) => ({
      name,
      earlierMs: earlier.cpuMs,
      ms: Math.min(cpuMs, retimed.get(name) ?? cpuMs),
    }));
  const single = times.flatMap(({ name, earlierMs, ms }) => slowdown(`test ${name}`, earlierMs, ms, SLACK_MS));
  if (single.length > 0) return single;
  const total = (field: 'earlierMs' | 'ms'): number => times.reduce((sum, time) => sum + time[field], 0);
  return slowdown('the tests together', total('earlierMs'), total('ms'), SLACK_MS + SLACK_MS_A_TEST * times.length);
}

/** What got worse. A slowdown counts only if it shows a second time, and a new submission must be accepted. */
export async function findRegressions(
  before: Outcome | undefined,
  now: Outcome,
  judgeAgain: () => Promise<Outcome>,
): Promise<string[]> {
  if (!before) return now.verdict === 'AC' ? [] : [`it is not in the baseline, and is ${now.verdict}`];
  const slower = slowdowns(before, now).length > 0 ? slowdowns(before, now, await judgeAgain()) : [];
  return [...worseVerdicts(before, now), ...slower];
}
