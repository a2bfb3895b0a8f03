import { expect, test } from 'vitest';
import { type Files, writeFiles } from '../../support/files.js';
import { grundy } from '../../support/grundy.js';
import { data, ECHO, icpcPackage, LEGACY, NEW, OBEDIENT, verified } from '../../support/packages.js';
import { cSource, echo } from '../../support/programs.js';

const TESTS = data({ 'sample/1': 1, 'secret/2-easy': 2, 'secret/3-hard': 3 });
const ACCEPTED = { 'submissions/accepted/echo.c': ECHO };
const unless = (mishap: string) => cSource(`int n; scanf("%d", &n); ${mishap}; printf("%d", n);`);
const WRONG_ON_3 = unless('if (n == 3) n = 0');
const WRONG_THEN_CRASHES = unless('if (n == 2) n = 0; if (n == 3) abort()');
const burning = (ms: number) => `#include <time.h>\n${unless(`while (n == 3 && clock() < ${ms} * 1000L)`)}`;

/** Accepts a number below its argument, which is 10 unless given. */
const BELOW = cSource('int n; return scanf("%d", &n) == 1 && n < (argc > 1 ? atoi(argv[1]) : 10) ? 42 : 43;');

test('a sound package has no finding', async () => {
  const folder = icpcPackage(NEW, TESTS, ACCEPTED, data({ 'invalid_output/a': 1, 'valid_output/a': 1 }), {
    'data/invalid_input/large.in': '10\n',
    'data/invalid_output/a.out': '2\n',
    'data/valid_output/a.out': ' 1',
    'input_validators/below.c': BELOW,
    'submissions/accepted/several/main.c': cSource('void copy(void); copy();'),
    'submissions/accepted/several/copy.c': '#include <stdio.h>\nvoid copy(void) { putchar(getchar()); }',
    'submissions/wrong_answer/three.c': WRONG_ON_3,
    'submissions/rejected/both.c': WRONG_THEN_CRASHES,
  });
  const { ok, findings, submissions } = await verified(folder);
  expect({ ok, findings }).toEqual({ ok: true, findings: [] });
  expect(submissions.map(({ result }) => result.verdict)).toEqual(['AC', 'AC', 'WA', 'WA']);
});

test.for<[Files, RegExp]>([
  [{ 'data/secret/3-hard.in': '30\n' }, /^inputs error: test secret\/3-hard is not valid: below\.c/],
  [{ 'data/secret/test_group.yaml': 'input_validator_args: {below: ["3"]}' }, /^inputs error: test secret\/3-hard/],
  [{ 'data/secret/2-easy.yaml': 'args: ["2"]' }, /^inputs error: test secret\/2-easy/],
  [{ 'data/invalid_input/fine.in': '5\n' }, /^validators error: no validator refuses invalid_input\/fine/],
  [{ ...data({ 'invalid_output/a': 1 }), 'data/invalid_output/a.out': '1' }, /error: the check accepts invalid_output/],
  [{ 'data/sample/1.out': '2' }, /^validators error: the check rejects sample\/1/],
  [{ 'input_validators/format.ctd': 'INT(1, 9)' }, /^inputs warning: the validator format\.ctd was skipped/],
  [data({ 'secret/a b': 4 }), /^inputs warning: data\/secret\/a b\.\w+ is ignored/],
  [{ 'submissions/accepted/three.c': WRONG_ON_3 }, /error: accepted\/three\.c got WA on test secret\/3-hard/],
  [{ 'submissions/wrong_answer/echo.c': ECHO }, /error: wrong_answer\/echo\.c got WA on no test/],
  [{ 'submissions/run_time_error/both.c': WRONG_THEN_CRASHES }, /error: run_time_error\/both\.c got WA/],
  [{ 'submissions/accepted/broken.c': 'nonsense' }, /error: accepted\/broken\.c got CE/],
  [{ 'submissions/accepted/a.cob': '' }, /warning: accepted\/a\.cob was skipped: its language is unknown\.$/],
  [{ 'submissions/accepted/a.py': '#!/usr/bin/python2\nprint 1' }, /warning: accepted\/a\.py was skipped.*python2/],
  [{ 'submissions/notes/echo.c': ECHO }, /warning: notes\/echo\.c was skipped: the package expects no verdict/],
])('a flaw is found: %#', async ([files, finding]) => {
  const { findings } = await verified(icpcPackage(NEW, TESTS, ACCEPTED, { 'input_validators/below.c': BELOW }, files));
  expect(findings[0]).toMatch(finding);
});

test('legacy lets a crashing submission also be wrong', async () => {
  const files = { 'submissions/run_time_error/both.c': WRONG_THEN_CRASHES };
  expect((await verified(icpcPackage(LEGACY, TESTS, ACCEPTED, files))).findings).toEqual([]);
});

test.for([
  ['mixed/*.{c,cpp}: {sample: {permitted: [AC]}, secret/*-hard: {required: [WA]}}', undefined],
  ['mixed: {secret/*-easy: {required: [WA]}}', 'got WA on no test of secret/*-easy'],
  ['{mixed: {permitted: [AC, WA]}, "*/three.c": {permitted: [AC]}}', 'got WA on test secret/3-hard'],
  ['mixed: {score: [40, 60], secret: {score: 50}}', undefined],
  ['mixed: {score: 100}', 'scored 50, not 100'],
  ['mixed: {message: "found \\"0\\""}', undefined],
  ['mixed: {message: absent}', 'got the message "absent" on no test'],
  ['mixed: {language: cpp, entrypoint: three.c, required: [WA]}', undefined],
])('submissions.yaml: %s', async ([yaml, surprise]) => {
  const files = { 'submissions/mixed/three.c': WRONG_ON_3, 'submissions/submissions.yaml': yaml };
  const { submissions } = await verified(icpcPackage(`${NEW}type: scoring`, TESTS, files));
  expect(submissions[0].result.score).toBe(50);
  expect(submissions[0].surprise?.split(':')[0]).toBe(surprise);
});

test('a message is looked for in what the validator wrote, of an accepted test too', async () => {
  const folder = icpcPackage(
    NEW,
    OBEDIENT,
    ACCEPTED,
    data({ 'secret/1': 'echo well done > $3judgemessage.txt; exit 42' }),
    {
      'submissions/submissions.yaml': 'accepted/*: {message: well done}',
    },
  );
  expect((await verified(folder)).ok).toBe(true);
});

test('a partially accepted submission must fall short', async () => {
  const files = { 'submissions/partially_accepted/a.c': WRONG_ON_3, 'submissions/partially_accepted/b.c': ECHO };
  const { submissions } = await verified(icpcPackage(`${NEW}type: scoring`, TESTS, files));
  expect(submissions.map(({ surprise }) => surprise)).toEqual([undefined, 'got the full score of 100']);
});

test('a time limit is derived from the slowest submission that must meet it, shown, and kept', async () => {
  const yaml = 'problem_format_version: 2025-09\nlimits: {time_resolution: 0.5}';
  const folder = icpcPackage(yaml, TESTS, ACCEPTED, {
    'submissions/accepted/slow.c': burning(260),
    'submissions/brute_force/endless.c': unless('for (;;)'),
  });
  const said = async () => (await grundy(['judge', folder, echo()])).stderr;
  const first = await said();
  expect(first).toMatch(/Time limit: 1 s, derived from accepted\/slow\.c, which took \d+ ms/);
  expect(await said()).toBe(first);
  writeFiles(folder, { 'submissions/accepted/slow.c': burning(510) });
  expect(await said()).toContain('Time limit: 1.5 s');
  expect((await grundy(['judge', folder, echo(), '--time-limit', '3'])).stderr).not.toContain('derived');
});

test('a submission that is too slow by less than the margin is a warning', async () => {
  const folder = icpcPackage('limits: {time_limit: 0.2, time_safety_margin: 10}', TESTS, ACCEPTED, {
    'submissions/time_limit_exceeded/close.c': burning(400),
  });
  const { findings } = await verified(folder);
  expect(findings[0]).toMatch(/warning: .*close\.c is near the time limit: .* at least 2000 ms/);
});
