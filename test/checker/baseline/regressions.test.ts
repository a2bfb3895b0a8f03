import { expect, test } from 'vitest';
import { findRegressions } from '../../../checker/baseline/regressions.js';

/** Builds an outcome from its tests, such as "AC:5 WA:1", or from a verdict alone. */
function outcome(text: string) {
  const tests = Array.from(text.matchAll(/(\w+):(\d+)/g), ([, verdict, ms], at) => ({
    name: `${at + 1}`,
    verdict,
    cpuMs: Number(ms),
  }));
  const verdict = tests.length > 0 ? (tests.find((one) => one.verdict !== 'AC')?.verdict ?? 'AC') : text;
  return { problem: 'p', submission: 's', verdict, tests };
}

test.for([
  ['AC:1 AC:1', 'AC:1 WA:1', ['test 2 was AC, and is now WA']],
  ['AC:1 WA:1', 'RTE:1', ['test 1 was AC, and is now RTE']],
  ['AC:1', 'AC:1 WA:1', ['it was AC, and is now WA']],
  ['WA:1', 'CE', ['it was WA, and is now CE']],
  ['AC:1 WA:1', 'AC:1 TLE:2000', []],
  ['WA:1', 'AC:900 WA:1', []],
  ['CE', 'WA:1', []],
  ['AC:1', 'AC:45', []],
  ['AC:1000', 'AC:1400', []],
  ['AC:100', 'AC:200', ['test 1 took 100 ms, and now 200 ms']],
  ['AC:10 '.repeat(9), 'AC:30 '.repeat(9), ['the tests together took 90 ms, and now 270 ms']],
  ['AC:1 '.repeat(99), 'AC:3 '.repeat(99), []],
] as const)('from %s to %s', async ([before, now, expected]) => {
  expect(await findRegressions(outcome(before), outcome(now), async () => outcome(now))).toEqual(expected);
});

test('a slowdown that does not show again is noise', async () => {
  expect(await findRegressions(outcome('AC:100'), outcome('AC:300'), async () => outcome('AC:110'))).toEqual([]);
});

test('a lower score is worse', async () => {
  const now = { ...outcome('WA:1'), score: 30 };
  expect(await findRegressions({ ...now, score: 60 }, now, async () => now)).toEqual([
    'its score was 60, and is now 30',
  ]);
});
