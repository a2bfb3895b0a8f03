import { expect, test } from 'vitest';
import { type Files, folderWith } from '../../support/files.js';
import { grundy } from '../../support/grundy.js';
import { data, ECHO, icpcPackage, verified } from '../../support/packages.js';
import { cSource } from '../../support/programs.js';

const TESTS = data({ 'sample/1': 1, 'secret/2': 2, 'secret/3': 3 });

/** It stops by its own CPU clock, so its time does not depend on the machine. */
const burning = (ms: number | string, on = 3) =>
  `#include <time.h>\n${cSource(`int n; scanf("%d", &n); while (n >= ${on} && clock() < (${ms}) * 1000.0); printf("%d", n);`)}`;
const ENDLESS = burning(1e9);

function problem(limits: string, submissions: Files) {
  const files = Object.entries(submissions).map(([name, source]) => [`submissions/${name}`, source]);
  return folderWith({ 'problem.yaml': `grundy: 1\nlimits: ${limits}`, ...TESTS, ...Object.fromEntries(files) });
}

const ofTimeLimit = (findings: string[]) => findings.filter((finding) => finding.startsWith('time-limit'));

test('a limit with room on both sides is kept, and a stopped run is not taken for a time', async () => {
  const folder = problem('{ time_limit: 0.2 }', { 'accepted/a.c': burning(30), 'time_limit_exceeded/b.c': ENDLESS });
  const { findings, timeLimit } = await verified(folder);
  expect(findings).toEqual([]);
  expect(timeLimit).toEqual({
    seconds: 0.2,
    multiplier: 2,
    margin: 1.5,
    slowestAccepted: {
      submission: 'accepted/a.c',
      test: 'secret/3',
      cpuMs: expect.any(Number),
      limitSeconds: 0.2,
      stopped: false,
    },
    fastestTooSlow: {
      submission: 'time_limit_exceeded/b.c',
      test: 'secret/3',
      cpuMs: 300,
      limitSeconds: 0.2,
      stopped: true,
    },
    suggestedSeconds: 0.2,
  });
  const { stdout } = await grundy(['verify', folder]);
  expect(stdout).toMatch(
    /ok {4}time-limit {2}0\.2 s; the suggested limit is 0\.2 s\n +slowest accepted: +accepted\/a\.c, \d+ ms\n +fastest too slow: +time_limit_exceeded\/b\.c, over 300 ms\n/,
  );
});

test('--time-limit replaces the limit, and an accepted submission that misses it is timed for the suggestion', async () => {
  const folder = problem('{ time_limit: 5 }', {
    'accepted/a.c': burning(160),
    'time_limit_exceeded/b.c': burning(800),
  });
  const { exitCode, stdout } = await grundy(['verify', folder, '--time-limit', '0.12', '--json']);
  expect(exitCode).toBe(1);
  expect(JSON.parse(stdout).timeLimit).toMatchObject({
    seconds: 0.12,
    slowestAccepted: { stopped: false },
    fastestTooSlow: { stopped: false },
    suggestedSeconds: 0.5,
  });
  expect(await grundy(['verify', folder, '--time-limit', '0'])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('Expected a number above 0'),
  });
});

test('both sides are warned of when they are near, and no limit is suggested between them', async () => {
  const folder = problem('{ time_limit: 0.3 }', {
    'accepted/a.c': burning(180),
    'time_limit_exceeded/b.c': burning(360),
  });
  const { ok, findings, timeLimit } = await verified(folder);
  expect([ok, timeLimit.suggestedSeconds]).toEqual([true, null]);
  expect(findings).toEqual([
    expect.stringMatching(/a\.c is near the time limit: \d+ ms of 0\.3 s on test secret\/3\. .* at most 150 ms/),
    expect.stringMatching(/b\.c is near the time limit: \d+ ms of 0\.3 s on test secret\/3\. .* at least 450 ms/),
    expect.stringMatching(
      /no safe limit was found: it must be 0\.\d s or more for accepted\/a\.c, and 0\.2\d* s or less/,
    ),
  ]);
});

test('nothing is suggested if an accepted submission never ends', async () => {
  const { timeLimit, audits } = await verified(problem('{ time_limit: 0.05 }', { 'accepted/a.c': ENDLESS }));
  expect(timeLimit).toMatchObject({ slowestAccepted: { cpuMs: 150, stopped: true }, suggestedSeconds: null });
  expect(audits.at(-1).scope).toBe('0.05 s; no limit can be suggested');
});

test("a time counts as a share of its own language's limit", async () => {
  const folder = problem('{ time_limit: 0.2, time_factors: { cpp: 10 } }', {
    'accepted/a.c': burning(50),
    'accepted/b.cpp': burning(150),
  });
  const { findings, timeLimit } = await verified(folder);
  expect([findings, timeLimit.slowestAccepted.submission]).toEqual([[], 'accepted/a.c']);
});

test("a time counts as a share of its own test's limit", async () => {
  const cases = '[{input: 2.in, output: 2.out, time: 200ms}, {input: 3.in, output: 3.out, time: 2s}]';
  const folder = folderWith({
    'config.yaml': `subtasks: [{score: 100, type: sum, cases: ${cases}}]`,
    ...Object.fromEntries(['2.in', '2.out', '3.in', '3.out'].map((name) => [name, `${name[0]}\n`])),
    'std.c': burning('n * 60', 2),
  });
  const { timeLimit, audits } = await verified(folder);
  expect(timeLimit).toMatchObject({ seconds: 2, slowestAccepted: { limitSeconds: 0.2 }, suggestedSeconds: 3 });
  expect(audits.at(-1).scope).toContain('2 s on the tests with the most time');
});

test("a package's own multipliers apply, and use_for_time_limit leaves a submission out", async () => {
  const limits = '{ time_limit: 0.5, time_resolution: 0.5, time_multipliers: { ac_to_time_limit: 10 } }';
  const folder = icpcPackage(`problem_format_version: 2025-09\nlimits: ${limits}`, TESTS, {
    'submissions/accepted/a.c': burning(60),
    'submissions/slow/b.c': burning(180),
    'submissions/submissions.yaml': 'slow: { permitted: [AC], use_for_time_limit: false }',
  });
  const { findings, timeLimit } = await verified(folder);
  expect(findings).toEqual([expect.stringMatching(/accepted\/a\.c is near the time limit: .* at most 50 ms/)]);
  expect(timeLimit).toMatchObject({ multiplier: 10, suggestedSeconds: 1 });
});

test('a partial solution must be safely too slow for each subtask that it loses by time', async () => {
  const groups = ['small', 'medium', 'large'].map((name, index) => ({
    ...data({ [`secret/${name}/1`]: index + 1 }),
    [`data/secret/${name}/test_group.yaml`]: 'max_score: 10',
  }));
  const yaml = 'problem_format_version: 2025-09\ntype: scoring\nlimits: { time_limit: 0.3, time_resolution: 0.1 }';
  const folder = icpcPackage(yaml, ...groups, {
    'data/secret/test_group.yaml': 'max_score: 30',
    'submissions/accepted/echo.c': ECHO,
    'submissions/partially_accepted/slow.c': burning('n == 2 ? 360 : 1e9', 2),
  });
  const { findings, timeLimit } = await verified(folder);
  expect(ofTimeLimit(findings)).toEqual([expect.stringMatching(/slow\.c is near the time limit: .* secret\/medium/)]);
  expect(timeLimit).toMatchObject({
    fastestTooSlow: { group: 'secret/medium', stopped: false },
    suggestedSeconds: 0.1,
  });
});

test("an expectation on a Grundy folder's subtask bounds the limit by that subtask's tests", async () => {
  const subtasks = '[{ name: small, points: 40, tests: ["2"] }, { name: full, points: 60 }]';
  const folder = problem(`{ time_limit: 0.2 }\nsubtasks: ${subtasks}`, {
    'accepted/echo.c': ECHO,
    'rejected/slow.c': burning('n == 2 ? 120 : 1e9', 2),
    'submissions.yaml': 'rejected/slow.c: { small: { permitted: [AC] }, full: { required: [TLE] } }',
  });
  expect((await verified(folder)).timeLimit).toMatchObject({
    slowestAccepted: { submission: 'rejected/slow.c', test: 'secret/2' },
    fastestTooSlow: { submission: 'rejected/slow.c', test: 'secret/3', stopped: true },
    suggestedSeconds: 1,
  });
});
