import { describe, expect, test } from 'vitest';
import { writeFiles } from '../../../support/files.js';
import { LONG_WAIT } from '../../../support/server.js';
import { plan, problemsFolder, useSharedSite } from '../fixtures.js';
import { attempt, endNow, minutesSinceStart, serveRestored, TWICE } from './class-fixtures.js';

const site = useSharedSite(problemsFolder({ twice: TWICE, hinted: TWICE, hidden: TWICE, switched: TWICE }));
const homework = (id: string, more = {}) => plan(id, { rules: 'homework', problems: ['twice'], ...more });
const importAccounts = (text: string) => site.admin.call('POST', 'user-imports', Buffer.from(text));
const listMembers = async () =>
  Object.fromEntries(
    (await site.admin.get('groups')).map(({ name, members }) => [name, members.map((member) => member.name)]),
  );

describe('groups', () => {
  test('a column of the accounts file makes them, for new accounts and for existing ones', async () => {
    const { json } = await importAccounts('学号,姓名,班级\r\n007,小伟,高一(3)班\r\nada,,3B; Club\r\nBOB,bob,3b\r\n');
    expect(json).toMatchObject({ users: [{ name: '007' }], groups: ['高一(3)班', '3B', 'Club'], ignoredColumns: [] });
    expect(await listMembers()).toEqual({ '3B': ['ada', 'bob'], Club: ['ada'], '高一(3)班': ['007'] });
  });

  test.for([
    ['username,display name,group\ncy,Cy,4C\nada,Another Ada,4C\n', 'line 3: the name "ada" is taken'],
    ['username,password,group\nada,long enough,4C\n', 'line 2: the name "ada" is taken'],
    ['username,group\ncy,..\n', 'line 2: ".." cannot name a group'],
  ])('%j changes nothing', async ([text, message]) => {
    expect((await importAccounts(text)).json.message).toContain(message);
    expect(Object.keys(await listMembers())).not.toContain('4C');
  });

  test('one with the longest name can be reached', async () => {
    const name = '𠮷'.repeat(100);
    await site.admin.post('groups', { name });
    expect((await site.admin.call('DELETE', `groups/${encodeURIComponent(name)}`)).status).toBe(204);
  });

  test('one is made, renamed and removed by hand', async () => {
    const { admin } = site;
    expect((await admin.call('POST', 'groups', { name: 'A/B?', members: ['nobody'] })).status).toBe(400);
    await admin.post('groups', { name: 'A/B?', members: ['ada'] });
    const path = `groups/${encodeURIComponent('a/b?')}`;
    expect((await admin.call('PATCH', path, { name: 'club' })).status).toBe(409);
    const changed = await admin.send('PATCH', path, { name: 'Team', add: ['bob'], remove: ['ada'] });
    expect(changed).toEqual({ name: 'Team', members: [{ name: 'bob', displayName: 'bob' }] });
    await admin.send('DELETE', 'groups/team');
    expect(await listMembers()).not.toHaveProperty('Team');
  });
});

describe('a homework', () => {
  test.for([
    [{ public: true }, 'public: a student sees only'],
    [{ rules: 'icpc', lateMinutes: 5 }, 'lateMinutes: only a homework'],
    [{ groups: ['3C'] }, 'groups: there is no "3C". Did you mean "3B"?'],
  ] as const)('with %j is refused', async ([more, message]) => {
    expect((await site.admin.call('POST', 'contests', homework('refused', more))).json.message).toContain(message);
  });

  test('is given only to its groups, and follows them while it runs', async () => {
    const { admin, ada, bob } = site;
    await admin.post(
      'contests',
      homework('week1', { name: '=Week 1', groups: ['Club'], lateMinutes: 60, latePenalty: 20 }),
    );
    expect(await bob.get('contests')).toEqual([]);
    expect((await bob.call('POST', 'submissions', attempt('week1', 0))).status).toBe(403);
    await admin.send('PATCH', 'groups/Club', { add: ['bob', '007'] });
    for (const student of [ada, bob])
      expect(await student.get('contests')).toMatchObject([{ mayEnter: true, open: false }]);
    expect((await admin.call('DELETE', 'groups/Club')).status).toBe(409);
  });

  test('shares 100 among the tests, and counts the best submission', async () => {
    const { ada, bob } = site;
    const partial = await ada.submitAndWait(attempt('week1', 100));
    expect(partial).toMatchObject({ verdict: 'WA', score: 50, maxScore: 100, guarded: true, shrinking: false });
    expect(partial.tests.map(({ verdict }) => verdict)).toEqual(['AC', 'WA', 'AC', 'WA']);
    await ada.submitAndWait(attempt('week1', 0));
    await bob.submitAndWait(attempt('week1', 9999));
    expect((await ada.get('contests/week1')).problems).toMatchObject([{ score: 50, maxScore: 100, standing: 'tried' }]);
  });

  test("tells a student nothing of the others' marks", async () => {
    const { json, text } = await site.ada.call('GET', 'contests/week1/scoreboard?view=public');
    expect(json).toMatchObject({ total: 1, rows: [{ rank: 1, score: 50 }], problems: [{ solved: 0, tried: 1 }] });
    expect(text).not.toContain('bob');
  });

  test('takes the penalty off a late submission, and shows that in the gradebook', async () => {
    const { admin, ada, bob } = site;
    await admin.send('PATCH', 'contests/week1', { minutes: await minutesSinceStart(admin, 'week1') });
    for (const student of [ada, bob]) await student.submitAndWait(attempt('week1', 9999));
    const [late, ...earlier] = await ada.get('submissions?contest=week1');
    expect([late.score, late.latePenalty, earlier[0].latePenalty]).toEqual([100, 20, undefined]);
    await admin.post('contests', homework('week2', { groups: ['club'] }));
    await ada.submitAndWait(attempt('week2', 1));
    const { homeworks, rows } = await admin.get('groups/Club/gradebook');
    expect(homeworks).toMatchObject([{ id: 'week1', maxScore: 100 }, { id: 'week2' }]);
    expect(rows).toMatchObject([
      { total: 0, marks: [{ submitted: false }, { submitted: false }] },
      { total: 105, marks: [{ score: 80, late: true }, { score: 25 }] },
      { total: 100, marks: [{ score: 100, late: false }, { submitted: false }] },
    ]);
  });

  test('keeps its results when the group changes, and through a backup', async ({ onTestFinished }) => {
    const { admin, server } = site;
    await endNow(admin, 'week1');
    await admin.post('users', { name: 'newcomer' });
    await admin.send('PATCH', 'groups/Club', { add: ['newcomer'], remove: ['ada'] });
    const listNames = async (id: string) =>
      (await admin.get(`contests/${id}/results.json`)).rows.map(({ user }) => user.name).sort();
    expect(await listNames('week1')).toEqual(['007', 'ada', 'bob']);
    expect(await listNames('week2')).toEqual(['007', 'ada', 'bob', 'newcomer']);
    const restored = await serveRestored(server.data);
    onTestFinished(async () => void (await restored.stop()));
    const { text } = await restored.as(admin).call('GET', 'groups/Club/gradebook.csv');
    expect(text.split('\r\n')).toEqual([
      "name,display name,total,'=Week 1,week2",
      "'007,小伟,0,0,0",
      'bob,bob,100,100,0',
      'newcomer,newcomer,0,,0',
      '',
    ]);
  });

  test('shows a counterexample before its end only if the teacher says so', async () => {
    const { admin, ada } = site;
    await admin.post('contests', homework('hinted', { problems: ['hinted'] }));
    const { id } = await ada.submitAndWait(attempt('hinted', 100, 'hinted'));
    const read = async () => (await ada.get(`submissions/${id}`)).counterexample;
    expect(await read()).toBeNull();
    await admin.send('PATCH', 'contests/hinted', { counterexamples: true });
    await expect.poll(read, LONG_WAIT).toMatchObject({ input: '101\n', expected: '202\n' });
    await admin.post('contests', plan('exam', { problems: ['hinted'], startsIn: 600 }));
    expect(await read()).toBeNull();
  });

  test('needs a late deadline for a penalty, and lasts at least a millisecond', async () => {
    const create = (more: object) => site.admin.call('POST', 'contests', homework('brief', more));
    expect((await create({ latePenalty: 20 })).json.message).toContain('lateMinutes');
    expect((await create({ minutes: 1e-9 })).status).toBe(201);
  });

  test('is opened to every account only after a confirmation', async () => {
    await site.admin.post('contests', homework('ungrouped', { problems: ['nim'], groups: ['Club'] }));
    const { status, json } = await site.admin.call('PATCH', 'contests/ungrouped', { groups: [] });
    expect([status, json.message]).toEqual([428, expect.stringContaining('every account may enter')]);
  });

  test('that was a contest is judged again, unless its problem is broken', async () => {
    const { admin, ada } = site;
    await admin.post('contests', plan('switched', { problems: ['switched'] }));
    expect(await ada.submitAndWait(attempt('switched', 100, 'switched'))).toMatchObject({ score: null });
    expect((await admin.call('PATCH', 'contests/switched', { rules: 'homework' })).status).toBe(428);
    const change = { rules: 'homework', confirmed: true };
    writeFiles(site.problems, { 'switched/problem.yaml': 'limits: [' });
    expect((await admin.call('PATCH', 'contests/switched', change)).status).toBe(409);
    writeFiles(site.problems, { 'switched/problem.yaml': TWICE['problem.yaml'] });
    await admin.send('PATCH', 'contests/switched', change);
    await expect.poll(async () => (await ada.get('contests/switched')).problems[0].score, LONG_WAIT).toBe(50);
  });
});

test('OI rules show only the samples until the end, and then count the last submission', async () => {
  const { admin, ada, bob } = site;
  await admin.post('contests', plan('oi', { rules: 'oi', problems: ['hidden'], public: true }));
  const stream = await ada.listen('?contest=oi');
  expect(await ada.submitAndWait(attempt('oi', 0, 'hidden'))).toMatchObject({
    verdict: 'WA',
    tests: [{ name: 'sample/1' }],
  });
  await bob.submitAndWait(attempt('oi', 9999, 'hidden'));
  const right = await ada.submitAndWait(attempt('oi', 9999, 'hidden'));
  expect(right).toMatchObject({ samplesOnly: true, verdict: null, score: null, totalTests: 1, judgings: [] });
  expect(await ada.get('submissions?contest=oi&verdict=AC')).toEqual([]);
  expect((await ada.get('contests/oi')).problems).toMatchObject([{ standing: 'tried', score: null }]);
  expect(await ada.get('problems/hidden')).toMatchObject({ standing: 'tried' });
  const wrong = await ada.submitAndWait(attempt('oi', 100, 'hidden'));
  expect({ ...wrong, id: 0, source: '', submittedAt: '' }).toEqual({ ...right, id: 0, source: '', submittedAt: '' });
  expect((await ada.get('contests/oi/scoreboard')).rows).toMatchObject([
    { score: 0, cells: [{ tries: 0, pending: 3 }] },
    { score: 0, cells: [{ tries: 0, pending: 1 }] },
  ]);
  expect(stream.heard.text).not.toMatch(/"AC"|"tests"/);

  await endNow(admin, 'oi');
  expect((await ada.get('contests/oi/scoreboard')).rows).toMatchObject([
    { score: 100 },
    { user: { name: 'ada' }, score: 50 },
  ]);
  expect(await ada.get(`submissions/${wrong.id}`)).toMatchObject({ verdict: 'WA', score: 50, totalTests: 4 });
});
