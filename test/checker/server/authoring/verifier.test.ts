import { expect, test } from 'vitest';
import { zipOf } from '../../../support/packages.js';
import { LONG_WAIT } from '../../../support/server.js';
import {
  cProgram,
  echoPackage,
  plan,
  program,
  SOURCES,
  startOwnSite,
  submit,
  untilStatus,
  useSharedSite,
} from '../fixtures.js';
import { inC, makeProblem, RIGHT, waitForFindings, WRONG } from './fixtures.js';

const site = useSharedSite();

const upload = async (id: string, files: Record<string, string>, { admin } = site) =>
  admin.send('PUT', `problems/${id}`, await zipOf(files));

test('all that is wrong with an upload is found, with no path of the server', async () => {
  await upload(
    'faulty',
    echoPackage({
      'statement/problem.en.md': '![](lost.png)',
      'solution/solution.en.md': 'Copy it.',
      'input_validators/broken.c': 'no C',
      'submissions/accepted/wrong.c': SOURCES.WA,
    }),
  );
  const findings = await waitForFindings(site.admin, 'faulty');
  expect(findings.filter((text) => text.startsWith('error'))).toEqual([
    expect.stringMatching(/lost\.png/),
    expect.stringMatching(/^error: Tests: input_validators\/broken\.c does not compile/),
    expect.stringMatching(/accepted\/wrong\.c got WA/),
  ]);
  expect(findings.join()).not.toMatch(/\/packages\//);
  const findRow = async (client: typeof site.ada, wanted: string) =>
    (await client.get('problems')).find(({ id }) => id === wanted);
  expect((await findRow(site.admin, 'faulty')).verification).toMatchObject({ status: 'done', errors: 3 });
  expect((await findRow(site.admin, 'echo')).verification.status).toBe('unverified');
  expect(await findRow(site.ada, 'echo')).not.toHaveProperty('verification');
  await site.admin.post('problems/echo/verification');
  expect(await waitForFindings(site.admin, 'echo')).toContainEqual(
    expect.stringMatching(/^warning: It has no right solution/),
  );
});

test('each edit is verified, and a wrong "right solution" explains no failure', async () => {
  const { admin, ada } = site;
  await makeProblem(admin, 'sum', { statement: '![](lost.png)', samples: ['1', '2', '3', '4'], solution: inC(WRONG) });
  expect(await waitForFindings(admin, 'sum')).toEqual(
    expect.arrayContaining([
      'error: statement/problem.en.md: the figure lost.png is missing',
      expect.stringMatching(/^error: It has no secret tests/),
      expect.stringMatching(/^error: .*right solution gets WA on test 3/),
    ]),
  );
  const { id } = await ada.submitAndWait({ problem: 'sum', ...inC(cProgram('puts("3");')) });
  expect(await ada.get(`submissions/${id}`)).toMatchObject({ shrinking: false, counterexample: null });
  await admin.send('PATCH', 'problems/sum', { statement: 'Add.', samples: ['1'], solution: inC(RIGHT) });
  expect(await waitForFindings(admin, 'sum')).toEqual([]);
  await expect.poll(async () => (await ada.get(`submissions/${id}`)).counterexample, LONG_WAIT).not.toBeNull();
});

test('submissions wait for a time limit, and hold up no others', async () => {
  const { admin, ada } = site;
  await upload('untimed', echoPackage({ 'submissions/accepted/broken.c': SOURCES.CE }, ''));
  await admin.post('contests', plan('round', { problems: ['untimed'] }));
  const path = await submit(ada, 'AC', { problem: 'untimed', contest: 'round' });
  expect(await waitForFindings(admin, 'untimed')).toEqual(
    expect.arrayContaining([
      expect.stringMatching(/^error: No time limit could be derived/),
      expect.stringMatching(/broken\.c got CE/),
    ]),
  );
  expect((await ada.submitAndWait(program('AC'))).verdict).toBe('AC');
  expect((await ada.get(path)).status).toBe('queued');
  await admin.send('PATCH', 'problems/untimed', { timeLimit: 5 });
  expect((await ada.waitUntilDone(path)).verdict).toBe('AC');
});

test('a verification gives way to judging, resumes after a restart, and is kept', async (context) => {
  const own = await startOwnSite(context);
  const getStatus = async () => (await own.admin.get('problems/slow/settings')).verification.status;
  const source = cProgram('sleep(1); puts("no");');
  await upload('slow', echoPackage({ 'submissions/accepted/slow.c': source }), own);
  await expect.poll(getStatus, LONG_WAIT).toBe('verifying');
  const path = await submit(own.ada, 'stuck');
  await untilStatus(own.ada, path, 'judging');
  await expect.poll(getStatus, LONG_WAIT).toBe('waiting');

  await own.server.stop('SIGKILL');
  await own.start(['--jobs', '0']);
  const findings = await waitForFindings(own.admin, 'slow');
  expect(findings.join()).toContain('slow.c got WA');
  await own.server.stop();
  await own.start();
  expect([await getStatus(), await waitForFindings(own.admin, 'slow')]).toEqual(['done', findings]);
});
