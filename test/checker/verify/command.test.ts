import { expect, test } from 'vitest';
import { grundy, jsonLines } from '../../support/grundy.js';
import { smallProblem, submission } from './small-problem.js';

test('it prints a table of submissions against tests, and a warning leaves the exit status 0', async () => {
  const folder = smallProblem({
    'submissions/wrong_answer/yes.c': submission('puts("Yes");'),
    'data/secret/1.in': '1\n',
  });
  const { exitCode, stdout } = await grundy(['verify', folder]);
  expect(exitCode).toBe(0);
  expect(stdout).toContain('sound, with 1 warning');
  expect(stdout).toMatch(/accepted\/right\.c +AC +\d+ ms +\.{6}\n +wrong_answer\/yes\.c +WA +\d+ ms +\.{3}WW\.\n/);
});

test('--json prints an object for each problem, and one that is not sound makes the exit status 1', async () => {
  const wrongSample = smallProblem({ 'data/sample/1.ans': 'No' });
  const { exitCode, stdout } = await grundy(['verify', '--json', wrongSample, smallProblem()]);
  expect(exitCode).toBe(1);
  expect(jsonLines(stdout)).toMatchObject([
    { ok: false, judgeError: false, submissions: [{ surprise: expect.stringContaining('got WA') }] },
    { ok: true, judgeError: false, submissions: [{ name: 'accepted/right.c', result: { verdict: 'AC' } }] },
  ]);
});

test("the exit status is 3 when the problem's own code fails", async () => {
  const folder = smallProblem({ 'reference.ts': 'export default () => { throw new Error("oops"); };' });
  expect(await grundy(['verify', folder])).toMatchObject({
    exitCode: 3,
    stdout: expect.stringMatching(/not sound[^]*reference\.ts:1: oops/),
  });
});
