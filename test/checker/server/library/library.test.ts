import { readdirSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, type TestContext } from 'vitest';
import { cacheWithSupervisor, folderWith, writeFiles } from '../../../support/files.js';
import { grundy } from '../../../support/grundy.js';
import { data, zipOf } from '../../../support/packages.js';
import { type Client, createClient, LONG_WAIT, startServer } from '../../../support/server.js';
import { ONE_NUMBER } from '../../../support/subtasks.js';
import { echoPackage, startOwnSite, plan, problemsFolder, program, SECRET } from '../fixtures.js';

const TYPESCRIPT = {
  'problem.yaml': 'grundy: 1\nname: Own Nim\n',
  'reference.ts': "export { default } from './shared.js';",
  'data/secret/1.in': 'own\n',
};
const SHARED = 'export default (input: string) => input;';

async function serve({ onTestFinished }: TestContext, options: Parameters<typeof startServer>[0]) {
  const server = await startServer(options);
  onTestFinished(async () => void (await server.stop()));
  return server;
}

async function rejudge(admin: Client, scope: object) {
  const { id, total } = await admin.post('rejudges', scope);
  await expect.poll(async () => (await admin.get(`rejudges/${id}`)).done, LONG_WAIT).toBe(total);
  return (await admin.get(`rejudges/${id}`)).changed;
}

test("a folder's subtasks are scored, and a contestant sees a test's hint but not its description", async (context) => {
  const scored = {
    'problem.yaml': 'grundy: 1\nsubtasks: [{ name: a, points: 40, where: n < 5 }, { name: b, points: 60 }]',
    'input.ts': ONE_NUMBER,
    ...data({ 'secret/1': 1, 'secret/2': ['9', '8'] }),
    'data/secret/2.yaml': 'hint: a large n\ndescription: for the jury',
  };
  const site = await startOwnSite(context, [], problemsFolder({ scored }));
  await site.admin.send('PATCH', 'problems/scored', { practice: true });
  const submission = await site.ada.submitAndWait(program('AC', { problem: 'scored' }));
  expect(submission).toMatchObject({ verdict: 'WA', score: 40, maxScore: 100 });
  expect(JSON.stringify(submission)).toContain('a large n');
  expect(JSON.stringify(submission)).not.toContain('for the jury');
});

test('problems outlive their folder, through a restart and in a backup', async (context) => {
  const problems = problemsFolder({ echo: echoPackage(), nim: TYPESCRIPT });
  writeFiles(problems, { 'zipped.zip': await zipOf(echoPackage()), 'shared.ts': SHARED });
  symlinkSync('../shared.ts', join(problems, 'nim/shared.ts'));
  const site = await startOwnSite(context, [], problems);
  const ids = ['echo', 'nim', 'zipped'];
  await site.admin.post('contests', plan('round', { problems: ids }));
  rmSync(problems, { recursive: true });
  for (const problem of ids)
    expect((await site.ada.submitAndWait(program('AC', { problem, contest: 'round' }))).verdict).toBe('AC');
  expect(await rejudge(site.admin, { contest: 'round' })).toBe(0);

  const backup = join(folderWith(), 'backup');
  const restored = join(folderWith(), 'restored');
  await grundy(['backup', '--data', site.server.data, '--out', backup]);
  await grundy(['restore', backup, '--data', restored]);
  await site.server.stop();
  for (const data of [site.server.data, restored]) {
    const server = await serve(context, { data, env: { GRUNDY_CACHE: cacheWithSupervisor() } });
    const admin = createClient(server.url, site.admin.token);
    expect((await admin.get('contests/round')).problems.map(({ names }) => names.en)).toEqual([
      'Echo',
      'Own Nim',
      'Echo',
    ]);
    expect(await rejudge(admin, { contest: 'round' })).toBe(0);
    expect(server.said.stderr).toBe('');
    await server.stop();
  }
});

test('an edit of the folder changes no verdict until a rejudge or a restart copies it', async (context) => {
  const site = await startOwnSite(context);
  const { admin, ada, problems } = site;
  writeFiles(problems, { 'echo/data/sample/1.ans': 'other\n' });
  expect((await ada.submitAndWait(program('AC'))).verdict).toBe('AC');
  expect(await rejudge(admin, { problem: 'echo' })).toBe(1);

  writeFiles(problems, { 'echo/problem.yaml': 'limits: [' });
  expect((await admin.call('POST', 'rejudges', { problem: 'echo' })).json.message).toMatch(/echo\/problem\.yaml:1: /);
  writeFiles(join(problems, 'echo'), echoPackage());
  await site.server.stop();
  await site.start();
  expect((await ada.submitAndWait(program('AC'))).verdict).toBe('AC');
});

test("a different problem that reuses an id is hidden, from the earlier contest's entrants too", async (context) => {
  const site = await startOwnSite(context);
  await site.admin.post('contests', plan('first', { startsIn: -200 }));
  for (const contest of ['first', undefined]) await site.admin.submitAndWait(program('AC', { contest }));
  await site.server.stop();
  const next = {
    ...echoPackage(),
    'problem.yaml': 'problem_format_version: 2025-09\nname: Next\nlimits: { time_limit: 1 }',
  };
  await site.start(['--problems', problemsFolder({ echo: next, nim: echoPackage() })]);
  for (const id of ['echo', 'nim']) expect((await site.ada.call('GET', `problems/${id}`)).status).toBe(404);
  expect((await site.ada.get('contests/first')).problems).toEqual([]);
  expect(site.server.said.stderr).toContain('replaces a different problem with the id echo');
  expect(await site.admin.post('rejudges', { problem: 'echo' })).toMatchObject({ total: 1 });
  expect((await site.admin.get('submissions/1')).judgings).toHaveLength(1);
});

test("--problems may be one problem's own folder", async (context) => {
  const { admin } = await startOwnSite(context, [], join(problemsFolder(), 'echo'));
  expect(await admin.get('problems/echo')).toMatchObject({ source: 'folder', names: { en: 'Echo' } });
});

test("a statement comes without its comments or their pictures, even once the cache's files are gone", async (context) => {
  const statements = {
    'statement/problem.en.md': `Print it. <!-- ${SECRET} ![](hint.png) --> ![](shown.png)`,
    'statement/problem.de.tex': `Druck es. % ${SECRET}\n\\iffalse ${SECRET} \\fi`,
    'statement/hint.png': SECRET,
    'statement/shown.png': 'a picture',
  };
  const cache = folderWith();
  const flags = ['--problems', problemsFolder({ echo: echoPackage(statements) })];
  const admin = await (await serve(context, { flags, env: { GRUNDY_CACHE: cache } })).user('admin', '--admin');
  const problem = await admin.get('problems/echo');
  expect(problem.statements.map(({ source }) => source)).toEqual(['Print it.  ![](shown.png)', 'Druck es. %\n']);
  const statusOf = async (name: string) => (await admin.call('GET', `problems/echo/files/statement/en/${name}`)).status;
  expect([await statusOf('hint.png'), await statusOf('shown.png')]).toEqual([404, 200]);

  for (const entry of readdirSync(join(cache, 'packages'), { recursive: true, withFileTypes: true }))
    if (entry.isFile()) rmSync(join(entry.parentPath, entry.name));
  expect(await admin.get('problems/echo')).toEqual(problem);
});

test.for([
  [{ 'a/1.in': '', 'a/1.ans': '', 'a/problem.md': Buffer.from([0xb4, 0xba]) }, /a\/problem\.md: the file is not UTF-8/],
  [{ 'a/1.in': '', 'a/1.ans': '', 'a.zip': '' }, /both have the id a/],
  [
    {
      'a/problem.yaml': TYPESCRIPT['problem.yaml'],
      'a/data/secret/1.in': '',
      'a/reference.ts': "export { default } from '../shared.js';",
      'shared.ts': SHARED,
    },
    /a\/reference\.ts:1: Could not resolve "..\/shared.js"\n.*must be in its folder/,
  ],
] as const)('a folder with a broken problem stops the server from starting (%#)', async ([files, message]) => {
  const folder = folderWith(files);
  const { exitCode, stderr } = await grundy(['serve', '--data', folderWith(), '--port', '0', '--problems', folder]);
  expect([exitCode, stderr]).toEqual([2, expect.stringMatching(message)]);
  expect(stderr).toContain(folder);
});
