import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith } from '../../../support/files.js';
import { grundy } from '../../../support/grundy.js';
import { data, zipOf } from '../../../support/packages.js';
import { createClient, LONG_WAIT, startServer } from '../../../support/server.js';
import { ONE_NUMBER, wrongIf } from '../../../support/subtasks.js';
import { cProgram, echoPackage, plan, problemsFolder, useSharedSite } from '../fixtures.js';
import { inC, makeProblem, RIGHT, SUBTLE, SUM_TESTS } from './fixtures.js';

const SUBTASKS = {
  'problem.yaml': 'grundy: 1\nsubtasks: [{ name: small, points: 40, where: n < 5 }, { name: all, points: 60 }]',
  'input.ts': ONE_NUMBER,
  'submissions/accepted/echo.c': wrongIf('0'),
  ...data({ 'secret/1': 1, 'secret/2': 900 }),
};

const site = useSharedSite(problemsFolder({ echo: echoPackage(), subtasks: SUBTASKS }));

/** Ada's submission is accepted in a contest of the problem's name, and then searched. */
async function search(problem: string, source: string, rules = 'ioi') {
  const { admin, ada } = site;
  await admin.post('contests', plan(problem, { problems: [problem], rules }));
  const submission = await ada.submitAndWait({ problem, contest: problem, ...inC(source) });
  expect(submission.verdict).toBe('AC');
  const path = `contests/${problem}/stress-search`;
  async function run(seconds = 20) {
    await admin.send('PUT', path, { seconds });
    await expect.poll(async () => (await admin.get(path)).status, LONG_WAIT).toBe('done');
    return admin.get(path);
  }
  const add = (choice = {}) =>
    admin.call('POST', `${path}/tests`, { counterexamples: [{ id: submission.id, ...choice }] });
  async function rejudge(client = admin) {
    await client.post('rejudges', { problem });
    return client.waitUntilDone(`submissions/${submission.id}`);
  }
  return { found: await run(), path, run, add, rejudge };
}

test('an inferred input needs a confirmation, and its test survives a restore', async (context) => {
  const { admin, bob } = site;
  await makeProblem(admin, 'sum');
  const { found, path, run, add, rejudge } = await search('sum', SUBTLE, 'icpc');
  expect(found.skipped).toEqual([
    { problem: 'sum', reason: expect.stringMatching(/no right solution/), submissions: 1 },
  ]);

  await admin.send('PATCH', 'problems/sum', { solution: inC(RIGHT) });
  await bob.submitAndWait({ problem: 'sum', contest: 'sum', ...inC(RIGHT) });
  const { counterexamples, done } = await run(2);
  expect([done, counterexamples]).toMatchObject([
    2,
    [
      {
        state: 'new',
        input: '1 1\n',
        expected: '2\n',
        validity: 'inferred',
        submissions: [{ user: { name: 'ada' }, got: '1\n' }],
      },
    ],
  ]);
  expect((await admin.call('GET', `${path}/${counterexamples[0].id}/input`)).text).toBe('1 1\n');
  expect((await add()).status).toBe(428);
  await admin.send('PATCH', 'problems/sum', { tolerance: 0.1 });
  expect((await add({ confirmed: true })).status).toBe(409);
  await admin.send('PATCH', 'problems/sum', { tolerance: null });
  expect((await add({ confirmed: true })).json).toEqual({ problems: ['sum'] });

  const backup = join(folderWith(), 'backup');
  const restored = join(folderWith(), 'restored');
  await grundy(['backup', '--data', site.server.data, '--out', backup]);
  await grundy(['restore', backup, '--data', restored]);
  const server = await startServer({ data: restored });
  context.onTestFinished(async () => void (await server.stop()));
  const again = createClient(server.url, admin.token);
  expect((await again.get(path)).counterexamples).toMatchObject([{ state: 'added' }]);
  expect((await rejudge(again)).verdict).toBe('WA');

  const [{ name }] = (await admin.get('problems/sum/settings')).addedTests;
  await admin.send('DELETE', `problems/sum/added-test?name=${name}`);
  expect((await rejudge()).verdict).toBe('AC');
});

test.for([
  ['min', 30],
  ['sum', 30 + (70 * 2) / 3],
] as const)("the admin chooses which of Hydro's subtasks gets the test (%s)", async ([type, score]) => {
  const cases = (...names: number[]) => names.map((name) => ({ input: `${name}.in`, output: `${name}.out` }));
  const subtasks = [
    { score: 70, type, cases: cases(1, 2) },
    { score: 30, cases: cases(3, 4) },
  ];
  const id = `hydro-${type}`;
  await makeProblem(
    site.admin,
    id,
    { solution: inC(RIGHT) },
    { ...SUM_TESTS, 'config.yaml': JSON.stringify({ subtasks }) },
  );
  const { found, add, rejudge } = await search(id, SUBTLE);
  expect(found.counterexamples).toMatchObject([{ subtask: null, subtasks: ['subtask1', 'subtask2'] }]);
  expect((await add({ confirmed: true })).json.message).toMatch(/^choose a subtask/);
  await add({ confirmed: true, subtask: 'subtask1' });
  expect(await rejudge()).toMatchObject({ verdict: 'WA', score: expect.closeTo(score), maxScore: 100 });
  expect(await site.admin.submitAndWait({ problem: id, ...inC(RIGHT) })).toMatchObject({ verdict: 'AC', score: 100 });
});

test('a test joins the subtasks whose conditions it meets', async () => {
  const { found, add, rejudge } = await search('subtasks', wrongIf('n > 6 && n < 800'));
  expect(found.counterexamples).toMatchObject([{ input: '7\n', validity: 'format', subtask: 'all' }]);
  await add();
  expect((await rejudge()).score).toBe(40);
});

test("a package's validator picks the group, and its checker judges the test", async () => {
  const group = (max: number, score: number) =>
    `grader_flags: min\naccept_score: ${score}\ninput_validator_flags: "${max}"`;
  const main = (body: string) => cProgram(body).replace('main()', 'main(int count, char **args)');
  const files = {
    'problem.yaml': 'type: scoring\nvalidation: custom\nlimits: { time_limit: 5 }',
    'input_validators/v.c': main('int n; return scanf("%d", &n) == 1 && n > 0 && n <= atoi(args[1]) ? 42 : 43;'),
    'output_validators/c.c': main(
      'int a, b; scanf("%d", &a); fscanf(fopen(args[2], "r"), "%d", &b); return abs(a) == b ? 42 : 43;',
    ),
    'submissions/accepted/echo.c': wrongIf('0'),
    'data/testdata.yaml': 'grader_flags: ignore_sample',
    'data/secret/testdata.yaml': 'on_reject: continue\ngrader_flags: accept_if_any_accepted',
    'data/secret/g1/testdata.yaml': group(5, 40),
    'data/secret/g2/testdata.yaml': group(1000, 60),
    ...data({ 'secret/g1/1': 1, 'secret/g2/1': 900 }),
  };
  await site.admin.send('PUT', 'problems/legacy', await zipOf(files));
  const negating = wrongIf('n > 6 && n < 800').replace('0 : n', '0 : -n');
  const { found, add, rejudge } = await search('legacy', negating);
  expect(found.counterexamples).toMatchObject([
    { input: '7\n', validity: 'validator', subtask: 'secret/g2', subtasks: ['secret/g2'] },
  ]);
  expect((await add({ subtask: 'secret/g1' })).status).toBe(400);
  await add();
  expect(await rejudge()).toMatchObject({ score: 40, maxScore: 100 });
});
