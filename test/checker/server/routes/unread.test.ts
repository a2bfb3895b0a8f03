import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith } from '../../../support/files.js';
import { grundy } from '../../../support/grundy.js';
import { type Client, createClient, startServer } from '../../../support/server.js';
import { echoPackage, plan, problemsFolder, program, useSharedSite } from '../fixtures.js';

const site = useSharedSite(problemsFolder({ echo: echoPackage(), later: echoPackage() }));

async function listUnread(client: Client, contest: string) {
  return (await client.get('unread-clarifications')).filter((item) => item.contest.id === contest);
}
const textsOf = async (client: Client, contest: string) =>
  (await listUnread(client, contest)).map(({ question, answer }) => answer ?? question);
const markRead = (client: Client, clarifications: object[]) => client.post('clarification-reads', { clarifications });

test('an answer is unread until it is read, again when it changes, and goes when it is made private', async () => {
  const { admin, ada, bob } = site;
  await admin.post('contests', plan('round'));
  const { id } = await ada.post('contests/round/clarifications', { problem: 'echo', text: 'Why?' });
  expect(await textsOf(admin, 'round')).toEqual(['Why?']);
  expect(await textsOf(ada, 'round')).toEqual([]);
  const answer = (text: string, isPublic: boolean) =>
    admin.send('PUT', `contests/round/clarifications/${id}/answer`, { text, public: isPublic });

  await answer('Because.', true);
  expect(await textsOf(admin, 'round')).toEqual([]);
  const first = await listUnread(bob, 'round');
  expect(first).toMatchObject([{ question: 'Why?', asker: null, problemLabel: 'A', problemNames: { en: 'Echo' } }]);
  await markRead(bob, first);
  expect([await textsOf(ada, 'round'), await textsOf(bob, 'round')]).toEqual([['Because.'], []]);

  await answer('No reason.', true);
  await markRead(bob, first);
  expect(await textsOf(bob, 'round')).toEqual(['No reason.']);
  await markRead(ada, await listUnread(ada, 'round'));
  await answer('No reason.', false);
  expect([await textsOf(ada, 'round'), await textsOf(bob, 'round')]).toEqual([[], []]);
});

test('an open contest that has ended concerns only those who took part, and a virtual participant', async () => {
  const { admin, ada, bob } = site;
  await admin.post('contests/round/announcements', { text: 'Five minutes left.' });
  await ada.submitAndWait(program('CE', { contest: 'round' }));
  const { start } = await admin.get('contests/round');
  const minutes = (Date.now() - Date.parse(start)) / 60_000;
  await admin.send('PATCH', 'contests/round', { minutes, confirmed: true });
  expect([await textsOf(ada, 'round'), await textsOf(bob, 'round')]).toEqual([['Five minutes left.'], []]);
  await bob.post('contests/round/virtual-participation');
  expect(await textsOf(bob, 'round')).toEqual(['Five minutes left.']);
});

test("a homework's announcements reach only its group, and name no problem before the start", async () => {
  const { admin, ada, bob } = site;
  await ada.submitAndWait(program('CE', { problem: 'later' }));
  await admin.post('groups', { name: '3B', members: ['ada'] });
  await admin.post('contests', plan('week', { rules: 'homework', groups: ['3B'], problems: ['later'], startsIn: 60 }));
  await admin.post('contests/week/announcements', { text: 'Bring a pen.' });
  await admin.post('contests/week/announcements', { problem: 'later', text: 'n is even.' });
  expect([await textsOf(ada, 'week'), await textsOf(bob, 'week')]).toEqual([['Bring a pen.'], []]);
});

test('submissions are found by part of a title, but not of a hidden one', async () => {
  const find = async (client: Client, title: string) =>
    (await client.get(`submissions?title=${title}`)).map(({ problem, problemNames }) => [problem, problemNames?.en]);
  expect(await find(site.admin, 'CHO')).toEqual([
    ['later', 'Echo'],
    ['echo', 'Echo'],
  ]);
  expect(await find(site.ada, 'CHO')).toEqual([['echo', 'Echo']]);
  expect(await find(site.ada, 'late')).toEqual([['later', undefined]]);
});

test('what was read stays read after a backup and a restore', async ({ onTestFinished }) => {
  await markRead(site.ada, await listUnread(site.ada, 'week'));
  const folder = folderWith();
  await grundy(['backup', '--data', site.server.data, '--out', join(folder, 'backup')]);
  await grundy(['restore', join(folder, 'backup'), '--data', join(folder, 'data')]);
  const restored = await startServer({ data: join(folder, 'data') });
  onTestFinished(async () => void (await restored.stop()));
  const ada = createClient(restored.url, site.ada.token);
  expect([await textsOf(ada, 'week'), await textsOf(ada, 'round')]).toEqual([[], ['Five minutes left.']]);
});
