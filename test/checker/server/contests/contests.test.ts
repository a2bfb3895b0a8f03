import { describe, expect, test } from 'vitest';
import { writeFiles } from '../../../support/files.js';
import { type Client, LONG_WAIT } from '../../../support/server.js';
import {
  echoPackage,
  cProgram,
  plan,
  problemsFolder,
  program,
  SECRET,
  startOwnSite,
  useSharedSite,
  submit,
} from '../fixtures.js';

const group = (name: string, points: number) => ({
  [`data/secret/${name}/test_group.yaml`]: `max_score: ${points}\n`,
  [`data/secret/${name}/1.in`]: `${name}\n`,
  [`data/secret/${name}/1.ans`]: `${name}\n`,
});
const parts = {
  'problem.yaml': 'problem_format_version: 2025-09\nname: Parts\ntype: scoring\nlimits: { time_limit: 30 }\n',
  ...group('easy', 30),
  ...group('hard', 70),
};
const site = useSharedSite(
  problemsFolder({ echo: echoPackage(), parts, strict: echoPackage({}, 'limits: { time_limit: 0.1 }') }),
);

const boardOf = (contest: string, client: Client) => client.get(`contests/${contest}/scoreboard`);

describe('a scoreboard', () => {
  test('follows a rejudge: of TLE, TLE and AC, the first becomes AC, with its time and no penalty', async () => {
    const { admin, ada, bob, problems } = site;
    await admin.post('contests', plan('mended', { problems: ['strict'] }));
    const entry = { problem: 'strict', contest: 'mended' };
    const busy = (clocks: string) =>
      `#include <time.h>\n${cProgram(`char s[99]; scanf("%s", s); while (clock() < ${clocks}); puts(s);`)}`;
    const first = await ada.submitAndWait(program('AC', { ...entry, source: busy('CLOCKS_PER_SEC / 3') }));
    const second = await ada.submitAndWait(program('AC', { ...entry, source: busy('1e18') }));
    await bob.submitAndWait(program('AC', entry));
    await ada.submitAndWait(program('AC', entry));
    expect([first.verdict, second.verdict]).toEqual(['TLE', 'TLE']);
    const before = (await boardOf('mended', ada)).own;
    expect(before).toMatchObject({ rank: 2, penalty: before.cells[0].solvedAt + 40, cells: [{ first: false }] });

    writeFiles(problems, { 'strict/problem.yaml': echoPackage({}, 'limits: { time_limit: 3 }')['problem.yaml'] });
    const { id } = await admin.post('rejudges', { contest: 'mended' });
    await expect.poll(() => admin.get(`rejudges/${id}`), LONG_WAIT).toMatchObject({ total: 4, done: 4 });
    expect((await admin.get(`rejudges/${id}`)).changes).toMatchObject([
      { submission: { id: first.id }, before: { verdict: 'TLE' }, after: { verdict: 'AC' } },
    ]);
    const { start } = await ada.get('contests/mended');
    const minute = Math.floor((Date.parse(first.submittedAt) - Date.parse(start)) / 60_000);
    expect((await boardOf('mended', ada)).own).toMatchObject({
      rank: 1,
      penalty: minute,
      cells: [{ tries: 1, solvedAt: minute, first: true }],
    });
    const earlier = await admin.get(`submissions/${first.id}/judgings/${first.judgings[0].id}`);
    expect(earlier).toMatchObject({ verdict: 'TLE', judgings: [{ verdict: 'TLE' }, { verdict: 'AC', rejudge: id }] });
  });

  test('that is frozen shows that a submission came, and nothing of its verdict', async (context) => {
    // A server of its own, because the test leaves the only job blocked.
    const { admin, ada, bob, server } = await startOwnSite(context);
    await admin.post('contests', plan('icy', { freezeMinutes: 100, public: true, entrants: ['ada', 'bob'] }));
    const rival = await bob.listen('?contest=icy');
    const adminStream = await admin.listen('?contest=icy');
    const seen = async () => [
      await boardOf('icy', server.stranger),
      await boardOf('icy', bob),
      await bob.get('contests/icy'),
    ];

    // The one job is kept busy, so that the board is seen before the verdict.
    const blocker = await admin.post('submissions', program('stuck', { contest: 'icy' }));
    const path = await submit(ada, 'AC', { contest: 'icy' });
    await rival.until('scoreboard');
    const unjudged = await seen();
    expect(unjudged[0]).toMatchObject({ frozen: true, rows: [{ score: 0, cells: [{ pending: 1 }] }, {}] });
    await adminStream.until('scoreboard');
    await admin.post('rejudges', { submission: blocker.id });
    expect((await ada.waitUntilDone(path)).verdict).toBe('AC');
    await adminStream.until('scoreboard', 2);

    expect(await seen()).toEqual(unjudged);
    expect(await server.stranger.call('GET', 'contests/icy/scoreboard?view=full')).toMatchObject({ status: 400 });
    expect([rival.of('scoreboard').length, rival.of('submission'), rival.of('tests')]).toEqual([1, [], []]);
    expect((await boardOf('icy', admin)).rows[0].score).toBe(1);
    expect((await admin.get('contests/icy/results.json?view=public')).rows).toEqual(unjudged[0].rows);

    await admin.send('PUT', 'contests/icy/frozen', { frozen: false });
    await rival.until('scoreboard', 2);
    expect(await boardOf('icy', server.stranger)).toMatchObject({
      frozen: false,
      rows: [{ score: 1, cells: [{ first: true }] }, {}],
    });
  });

  test('under IOI rules adds the best points of each group, and is saved for a spreadsheet', async () => {
    const { admin, ada } = site;
    await admin.post('contests', plan('ioi', { rules: 'ioi', problems: ['parts', 'echo'] }));
    const scoreOf = async (word: string) =>
      (
        await ada.submitAndWait(
          program('AC', { problem: 'parts', contest: 'ioi', source: cProgram(`puts("${word}");`) }),
        )
      ).score;
    expect([await scoreOf('hard'), await scoreOf('easy'), await scoreOf('none')]).toEqual([70, 30, 0]);
    await admin.send('PATCH', 'users/ada', { displayName: '=1+1, 阿达' });
    expect((await admin.call('GET', 'contests/ioi/results.csv')).text).toBe(
      `rank,name,display name,score,A,B\r\n1,ada,"'=1+1, 阿达",100,100,0\r\n`,
    );
    expect((await ada.get('contests/ioi')).problems).toMatchObject([{ standing: 'solved' }, { standing: 'untried' }]);
  });
});

describe('a contest', () => {
  test('takes submissions only while it runs, and only to its problems', async () => {
    const { admin, ada } = site;
    await admin.post('contests', plan('over', { startsIn: -121, problems: ['nim'] }));
    await admin.post('contests', plan('soon', { startsIn: 60, problems: ['nim-move'] }));
    await admin.post('contests', plan('now', { problems: ['chomp-move'] }));
    const said = async (contest: string) =>
      (await ada.call('POST', 'submissions', program('AC', { problem: 'nim', contest }))).json.message;
    expect(await Promise.all(['over', 'soon', 'now', 'none'].map(said))).toEqual([
      'the contest has ended',
      'the contest has not started',
      'there is no such problem in this contest',
      'there is no such contest',
    ]);
  });

  test('shows a question only to its asker until the answer is public', async () => {
    const { admin, ada, bob } = site;
    await admin.post('contests', plan('talk'));
    const path = 'contests/talk/clarifications';
    const events = await bob.listen();
    const { id } = await ada.post(path, { problem: 'echo', text: SECRET });
    expect((await admin.get('queue')).questions).toBe(1);
    await admin.send('PUT', `${path}/${id}/answer`, { text: 'No comment.' });
    expect([await ada.get(path), await bob.get(path)]).toMatchObject([[{ answer: 'No comment.' }], []]);
    await admin.send('PUT', `${path}/${id}/answer`, { text: 'Yes.', public: true });
    await admin.post('contests/talk/announcements', { text: 'Lunch.' });
    expect(await bob.get(path)).toMatchObject([
      { question: null, answer: 'Lunch.' },
      { question: SECRET, answer: 'Yes.', asker: null },
    ]);
    await events.until('clarification', 2);
    expect(events.of('clarification').map((event) => event.id)).toEqual([id, id + 1]);

    await admin.send('PUT', `${path}/${id}/answer`, { text: 'Yes.' });
    await events.until('clarification', 3);
    expect(await bob.get(path)).toMatchObject([{ answer: 'Lunch.' }]);
  });
});

describe("a contest's file", () => {
  const FILE = 'name: 2030\nstart: 2030-04-06 14:00 +02:00\nminutes: 90\nproblems: [echo, nim]\nentrants: [Ada]\n';
  const imported = (text: string) => site.admin.call('POST', 'contest-imports', Buffer.from(text));

  test.for([
    ['clean', `id: clean\n${FILE}`],
    ['windows', `\uFEFFid: windows\n${FILE}\n\n`.replaceAll('\n', '\r\n')],
    ['iso', `id: iso\n${FILE.replace(/start: .*/, 'start: 2030-04-06T12:00:00Z')}`],
    ['words', `id: words\n${FILE.replace('[echo, nim]', 'echo nim')}rules: ICPC`],
  ])('is read when it is %s', async ([id, text]) => {
    expect((await imported(text)).json.plan).toMatchObject({
      id,
      name: '2030',
      start: '2030-04-06T12:00:00.000Z',
      minutes: 90,
      freezeMinutes: 0,
      rules: 'icpc',
      problems: ['echo', 'nim'],
      entrants: ['ada'],
      public: false,
    });
  });

  test('keeps the spelling of what looks like a number', async () => {
    for (const name of ['0012', '12']) await site.admin.post('users', { name });
    const text = `id: 007\n${FILE.replace('name: 2030', 'name: 2030.10').replace('Ada', '0012')}public: true`;
    expect((await imported(text)).json.plan).toMatchObject({
      id: '007',
      name: '2030.10',
      entrants: ['0012'],
      public: true,
    });
  });

  test('is refused if it is not UTF-8', async () => {
    const gbk = Buffer.from(`id: gbk\n${FILE.replace('name: 2030', 'name: \xb4\xba\xbc\xbe')}`, 'latin1');
    const { status, json } = await site.admin.call('POST', 'contest-imports', gbk);
    expect([status, json.message]).toEqual([400, 'the file is not UTF-8; save it as UTF-8']);
  });

  test.for([
    [' +02:00', '', /^line 3: start: expected a time with its zone/],
    ['name: 2030', '', /^line 1: name: expected some text/],
    ['2030-04-06', '9999-12-31', /^start: expected a year/],
    ['minutes', 'minuts', /^line 4: unknown key "minuts".*minutes/],
    ['90', '1:30', /^line 4: minutes: expected number/],
    ['90', '90\nfreezeMinutes: 91', /the freeze is longer than the contest/],
    ['nim]', 'nimm]', /there is no "nimm".*nim/],
    ['nim]', 'echo]', /"echo" is there twice/],
    ['Ada', 'eve', /nobody is called "eve"/],
    ['nim]', 'nim', /^line \d+: /],
  ] as const)('is refused with %j as %j', async ([right, wrong, message]) => {
    const { status, json } = await imported(`id: broken\n${FILE.replace(right, wrong)}`);
    expect([status, json.message]).toEqual([400, expect.stringMatching(message)]);
  });
});
