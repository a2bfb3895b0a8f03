/** Version 0.1.0 made the data folder and the backup, and gave the replies in record.json. */
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, type TestContext } from 'vitest';
import { installPath } from '../../../../checker/base/install.js';
import { folderWith, writeFiles } from '../../../support/files.js';
import { grundy } from '../../../support/grundy.js';
import { type Client, createClient, LONG_WAIT, startServer } from '../../../support/server.js';

const FIXTURE = installPath('test', 'fixtures', '0.1.0', 'server');
const { now, adminToken, adaPassword, replies } = JSON.parse(readFileSync(join(FIXTURE, 'record.json'), 'utf8'));

/** Sets the server's clock back, so that the stored contests are still running. Its judging processes keep theirs. */
const CLOCK = `const real = Date.now, shift = ${Date.parse(now)} - real(); if (!process.send) Date.now = () => real() + shift;`;

async function serve({ onTestFinished }: TestContext, data: string, ...flags: string[]) {
  const env = { NODE_OPTIONS: `--import=data:text/javascript,${encodeURIComponent(CLOCK)}` };
  const server = await startServer({ data, flags, env });
  onTestFinished(async () => void (await server.stop()));
  return { ...server, admin: createClient(server.url, adminToken) };
}

function copyOfFixture() {
  const folder = folderWith();
  cpSync(FIXTURE, folder, { recursive: true });
  return { data: join(folder, 'data'), problems: join(folder, 'problems'), backup: join(folder, 'grundy.backup') };
}

async function expectReplies(callers: Record<string, Client>) {
  for (const [caller, byPath] of Object.entries(replies))
    for (const [path, recorded] of Object.entries(byPath as object)) {
      const { json, text } = await callers[caller].call('GET', path);
      expect.soft({ reply: json ?? text }, path).toMatchObject({ reply: recorded });
    }
}

const openOnes = async (client: Client, ...ids: string[]) =>
  (await client.get('problems')).map(({ id }) => id).filter((id) => ids.includes(id));

test('a data folder opens intact, with its results and its visibility', async (context) => {
  const { data, problems } = copyOfFixture();
  const first = await serve(context, data, '--problems', problems);
  await expectReplies(first);
  expect((await first.stranger.post('session', { name: 'ada', password: adaPassword })).user.name).toBe('ada');
  expect((await first.admin.get('contests/finished')).disqualified).toEqual([{ name: 'eve', displayName: 'eve' }]);
  await first.stop();

  writeFiles(problems, { 'later/1.in': '3\n', 'later/1.ans': '3\n' });
  const { stranger } = await serve(context, data, '--problems', problems);
  expect(await openOnes(stranger, 'echo', 'unused', 'nim', 'closed', 'parts', 'later')).toEqual([
    'echo',
    'nim',
    'unused',
  ]);
});

test('a backup opens intact, and no result is lost while the problems that it lacks are missing', async (context) => {
  const { backup, problems } = copyOfFixture();
  const data = join(folderWith(), 'restored');
  expect((await grundy(['restore', backup, '--data', data])).exitCode).toBe(0);
  const without = await serve(context, data);
  expect((await without.admin.get('contests/finished')).warnings).toEqual([expect.stringContaining('problem echo')]);
  expect((await without.admin.call('POST', 'rejudges', { contest: 'finished' })).status).toBe(409);
  await without.stop();

  const server = await serve(context, data, '--problems', problems);
  await expectReplies(server);
  const { id } = await server.admin.post('rejudges', { contest: 'finished' });
  await expect.poll(() => server.admin.get(`rejudges/${id}`), LONG_WAIT).toMatchObject({ done: 5, changed: 0 });
});
