import { randomBytes } from 'node:crypto';
import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { cacheWithSupervisor, fileWith, folderWith } from '../../../support/files.js';
import { grundy } from '../../../support/grundy.js';
import { zipOf } from '../../../support/packages.js';
import { createClient, LONG_WAIT, startServer } from '../../../support/server.js';
import { cProgram, echoPackage, plan, program, startCluster, startOwnSite, useSharedSite } from '../fixtures.js';
import { inC, makeProblem, RIGHT, SUM_TESTS, waitForFindings, WRONG } from './fixtures.js';

const site = useSharedSite();

const patch = (id: string, changes: object) => site.admin.call('PATCH', `problems/${id}`, changes);
const judge = (problem: string, source: string) => site.admin.submitAndWait({ problem, ...inC(source) });
const printing = (text: string) => cProgram(`puts("${text}");`);

const ACCEPTS_ALL = 'int main() { return 1 ? 42 : 43; }';
const NEEDS_64_MIB = cProgram(
  'volatile char *p = malloc(64 << 20); for (int i = 0; i < 64 << 20; i += 4096) p[i] = 1;',
);

test('a problem is made step by step, and gives no verdict until it has tests', async () => {
  const { admin, ada } = site;
  await admin.post('problems', { id: 'sum', title: 'Sum' });
  expect((await admin.call('POST', 'problems', { id: 'sum', title: 'Other' })).status).toBe(409);
  await admin.send('PUT', 'problems/sum/image?name=图.png', Buffer.from('a picture'));
  await patch('sum', { statement: 'Add them. ![](图.png)', solution: inC(RIGHT) });
  for (const path of ['submissions', 'runs'])
    expect((await admin.call('POST', path, { problem: 'sum', ...inC(RIGHT) })).status).toBe(409);
  expect((await patch('sum', { practice: true })).status).toBe(409);

  await admin.send('PUT', 'problems/sum/tests', await zipOf(SUM_TESTS));
  await patch('sum', { samples: ['1'], timeLimit: 5, practice: true });
  expect(await ada.get('problems/sum')).toMatchObject({
    names: { en: 'Sum' },
    timeLimit: 5,
    statements: [{ source: 'Add them. ![](图.png)' }],
    samples: [{ name: '1', input: '1 2\n', answer: '3\n' }],
  });
  expect((await ada.call('GET', 'problems/sum/files/statement/en/图.png')).text).toBe('a picture');
  const { id, verdict } = await ada.submitAndWait({ problem: 'sum', ...inC(WRONG) });
  expect(verdict).toBe('WA');
  await expect.poll(async () => (await ada.get(`submissions/${id}`)).counterexample?.input, LONG_WAIT).toBe('6 1\n');
});

test('letter case counts until a check says otherwise, and a tolerance replaces neither', async () => {
  await makeProblem(site.admin, 'words', {}, { '1.in': '1\n', '1.out': 'Pi 3.14\n' });
  const verdicts = async () => [
    (await judge('words', printing('PI 3.14'))).verdict,
    (await judge('words', printing('Pi 3.141'))).verdict,
  ];
  expect(await verdicts()).toEqual(['WA', 'WA']);
  expect((await patch('words', { title: 'Renamed' })).json).toMatchObject({ practice: true, outdatedVerdicts: 0 });
  expect((await patch('words', { tolerance: 0.01 })).json.outdatedVerdicts).toBe(2);
  expect(await verdicts()).toEqual(['WA', 'AC']);
  expect((await patch('words', { check: inC(ACCEPTS_ALL) })).json.message).toMatch(/not both/);
  await patch('words', { tolerance: null, check: inC(ACCEPTS_ALL) });
  expect(await verdicts()).toEqual(['AC', 'AC']);
  await site.admin.post('rejudges', { problem: 'words' });
  expect((await site.admin.get('problems/words/settings')).outdatedVerdicts).toBe(0);
});

test("a zip's own checker and its subtasks' limits are used", async () => {
  await makeProblem(site.admin, 'own', { tolerance: 0.5 });
  const checked = await zipOf({ ...SUM_TESTS, 'check.c': ACCEPTS_ALL });
  expect((await site.admin.call('PUT', 'problems/own/tests', checked)).json.message).toMatch(
    /has check\.c, which decides/,
  );
  await patch('own', { tolerance: null });
  await site.admin.send('PUT', 'problems/own/tests', checked);
  expect((await judge('own', WRONG)).verdict).toBe('AC');

  const config = `subtasks:
  - { score: 30, time: 20s, cases: [{ input: 1.in, output: 1.out }] }
  - { score: 70, time: 200ms, cases: [{ input: 2.in, output: 2.out }] }`;
  await site.admin.send('PUT', 'problems/own/tests', await zipOf({ ...SUM_TESTS, 'config.yaml': config }));
  const slow = `#include <time.h>\n${RIGHT.replace('int a', 'while (clock() < 600000); int a')}`;
  expect(await judge('own', slow)).toMatchObject({ verdict: 'TLE', score: 30 });
});

test('a stale change is refused, and changes to other fields are not', async () => {
  await makeProblem(site.admin, 'tabs');
  expect((await patch('tabs', { statement: 'First', was: { statement: null } })).status).toBe(200);
  expect((await patch('tabs', { statement: 'First', was: { statement: null } })).status).toBe(200);
  expect((await patch('tabs', { statement: 'Second', title: 'Lost', was: { statement: null } })).status).toBe(409);
  await patch('tabs', { title: '和', language: 'zh', was: { title: null } });
  expect(await site.admin.get('problems/tabs')).toMatchObject({
    names: { en: 'Sum', zh: '和' },
    statements: [{ source: 'First' }],
  });
});

test.for([
  [{ timeLimit: 0 }, /^timeLimit: /],
  [{ memoryLimit: 1e9 }, /^memoryLimit: /],
  [{ timelimit: 1 }, /timelimit/],
  [{ samples: ['sample/2'] }, /Did you mean "sample\/1"/],
  [{ solution: { language: 'cobol', source: 'x' } }, /no language "cobol"/],
  [{ check: inC('int main() { return 0; }') }, /42/],
  [{ statement: 'x', language: '../x' }, /language code/],
] as const)('a bad change is refused with its cause (%#)', async ([changes, message]) => {
  const { status, json } = await patch('echo', changes);
  expect([status, json.message]).toEqual([400, expect.stringMatching(message)]);
});

test('a package keeps its edits and its figures until a different problem takes its id', async () => {
  const { admin } = site;
  const files = echoPackage({ 'statement/old.png': 'old' });
  await admin.send('PUT', 'problems/packed', await zipOf(files));
  expect((await admin.call('PUT', 'problems/packed/tests', await zipOf(SUM_TESTS))).status).toBe(409);
  await patch('packed', { title: 'Renamed', statement: '![](old.png)', practice: true });
  expect(await admin.send('PUT', 'problems/packed', await zipOf(files))).toMatchObject({
    names: { en: 'Renamed' },
    practice: true,
  });
  expect((await admin.call('GET', 'problems/packed/files/statement/en/old.png')).text).toBe('old');
  expect(await admin.get('problems/packed/editorial')).toHaveLength(1);
  const next = { ...files, 'problem.yaml': files['problem.yaml'].replace('Echo', 'Next') };
  expect(await admin.send('PUT', 'problems/packed', await zipOf(next))).toMatchObject({
    names: { en: 'Next' },
    practice: false,
  });
});

test('uploaded programs neither run outside the sandbox nor include files of the server', async () => {
  const marker = join(folderWith(), 'marker');
  const source = `import { writeFileSync } from 'node:fs'; writeFileSync('${marker}', ''); process.exit(1 ? 42 : 43);`;
  const zip = await zipOf({ ...SUM_TESTS, 'check.ts': source });
  await makeProblem(site.admin, 'confined', { check: { language: 'typescript', source } });
  expect((await site.admin.call('PUT', 'problems/confined/tests', zip)).json.message).toMatch(
    /TypeScript in an archive/,
  );
  expect((await judge('confined', RIGHT)).verdict).toBe('JE');
  expect(existsSync(marker)).toBe(false);

  const include = `#include "${'../'.repeat(20)}${fileWith('notes.h', '#error private words')}"\n`;
  for (const changes of [{ check: inC(include + ACCEPTS_ALL) }, { check: null, solution: inC(include + RIGHT) }]) {
    await patch('confined', changes);
    const findings = (await waitForFindings(site.admin, 'confined')).join();
    expect(findings).toContain('notes.h');
    expect(findings).not.toContain('private words');
  }
});

test('edits of any problem survive a restart and a restore', async (context) => {
  const own = await startOwnSite(context);
  await makeProblem(own.admin, 'sum', { solution: inC(RIGHT) });
  const ids = ['nim', 'echo', 'sum'];
  for (const id of ids) await own.admin.send('PATCH', `problems/${id}`, { title: 'Renamed', memoryLimit: 32 });
  const backup = join(folderWith(), 'backup');
  const data = join(folderWith(), 'restored');
  await grundy(['backup', '--data', own.server.data, '--out', backup]);
  await grundy(['restore', backup, '--data', data]);
  await own.server.stop();
  await own.start();
  const restored = await startServer({ data, env: { GRUNDY_CACHE: cacheWithSupervisor() } });
  context.onTestFinished(async () => void (await restored.stop()));
  for (const ada of [own.ada, createClient(restored.url, own.ada.token)]) {
    for (const problem of ids) {
      expect(await ada.get(`problems/${problem}`)).toMatchObject({ names: { en: 'Renamed' }, memoryLimit: 32 });
      expect((await ada.submitAndWait({ problem, ...inC(NEEDS_64_MIB) })).verdict).toBe('MLE');
    }
  }
});

test('workers judge with the edits, and with a time limit only once it is derived', async (context) => {
  const { admin, addWorker } = await startCluster(context);
  await addWorker({ GRUNDY_CACHE: cacheWithSupervisor() });
  await admin.send('PATCH', 'problems/nim', { memoryLimit: 32 });
  expect((await admin.submitAndWait({ problem: 'nim', ...inC(NEEDS_64_MIB) })).verdict).toBe('MLE');
  await makeProblem(admin, 'sum', { check: inC(ACCEPTS_ALL) });
  expect((await admin.submitAndWait({ problem: 'sum', ...inC(WRONG) })).verdict).toBe('AC');

  await admin.send(
    'PUT',
    'problems/timed',
    await zipOf(echoPackage({ 'submissions/accepted/a.c': program('AC').source }, '')),
  );
  const spinning = `#include <time.h>\n${cProgram('while (clock() < 3000000);')}`;
  expect((await admin.submitAndWait({ problem: 'timed', ...inC(spinning) })).verdict).toBe('TLE');
});

test('a problem is removed with all that is stored of it, unless a contest or a contestant needs it', async () => {
  const { admin, ada } = site;
  const remove = async (id: string) => (await admin.call('DELETE', `problems/${id}`)).status;
  await makeProblem(admin, 'spare', { statement: 'Old.' });
  await admin.post('contests', plan('needs-spare', { problems: ['spare'], startsIn: 60 }));
  expect([await remove('nim'), await remove('echo'), await remove('spare')]).toEqual([409, 409, 409]);
  await admin.send('DELETE', 'contests/needs-spare');
  await judge('spare', RIGHT);
  await admin.post('rejudges', { problem: 'spare' });
  expect([await remove('spare'), await remove('spare')]).toEqual([204, 404]);
  expect(await admin.get('submissions?problem=spare')).toEqual([]);

  await admin.post('problems', { id: 'spare', title: 'New' });
  expect(await admin.get('problems/spare/settings')).toMatchObject({ practice: false, values: { statement: null } });
  await admin.send('PUT', 'problems/spare/tests', await zipOf(SUM_TESTS));
  await patch('spare', { practice: true });
  expect((await ada.submitAndWait({ problem: 'spare', ...inC(RIGHT) })).verdict).toBe('AC');
  expect(await remove('spare')).toBe(409);
});

test('the database keeps only the last version of the edits', async () => {
  await site.admin.post('problems', { id: 'figures', title: 'Figures' });
  await site.admin.send('PUT', 'problems/figures/image?name=a.png', randomBytes(2 ** 20));
  async function measureBackup() {
    const file = join(folderWith(), 'backup');
    await grundy(['backup', '--data', site.server.data, '--out', file]);
    return statSync(file).size;
  }
  const before = await measureBackup();
  for (const title of ['A', 'B', 'C', 'D']) await patch('figures', { title });
  expect((await measureBackup()) - before).toBeLessThan(2 * 2 ** 20);
});

test('samples run first, and one that is made secret leaves the results that showed it', async () => {
  const { admin, ada } = site;
  await makeProblem(admin, 'shown', { samples: ['4'] });
  await admin.post('contests', plan('shown', { problems: ['shown'], rules: 'homework' }));
  const { id, tests } = await ada.submitAndWait({ problem: 'shown', contest: 'shown', ...inC(WRONG) });
  expect(tests).toMatchObject([{ name: '4', input: '1000 1\n' }, { name: '2' }, { name: '3' }, { name: '#4' }]);
  await patch('shown', { samples: ['1'] });
  const { text, json } = await ada.call('GET', `submissions/${id}`);
  expect(json).toMatchObject({ verdict: 'WA', message: '' });
  expect(text).not.toMatch(/1000 1|"1001/);
});

test('under OI rules, a sample runs even if a secret test of its subtask has failed', async () => {
  const { admin, ada } = site;
  const cases = [3, 4].map((name) => `{ input: ${name}.in, output: ${name}.out }`).join();
  const files = { ...SUM_TESTS, 'config.yaml': `subtasks: [{ score: 100, type: min, cases: [${cases}] }]` };
  await makeProblem(admin, 'late', { samples: ['4'] }, files);
  await admin.post('contests', plan('late', { problems: ['late'], rules: 'oi' }));
  const { id, tests } = await ada.submitAndWait({ problem: 'late', contest: 'late', ...inC(printing('1001')) });
  expect(tests).toMatchObject([{ name: '4', verdict: 'AC' }]);
  expect(await admin.get(`submissions/${id}`)).toMatchObject({ verdict: 'WA', score: 0 });
});

test('a counterexample is found again once the right solution is replaced', async () => {
  const { admin, ada } = site;
  await makeProblem(admin, 'mended', { solution: inC(RIGHT.replace('a + b', 'a == 6 ? 66 : a + b')) });
  const { id } = await ada.submitAndWait({ problem: 'mended', ...inC(WRONG) });
  const read = async () => (await ada.get(`submissions/${id}`)).counterexample?.expected;
  await expect.poll(read, LONG_WAIT).toBe('66\n');
  await patch('mended', { solution: inC(RIGHT) });
  await expect.poll(read, LONG_WAIT).toBe('7\n');
});
