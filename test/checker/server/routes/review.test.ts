import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test, vi } from 'vitest';
import { unpackArchive } from '../../../../checker/readers/archive.js';
import { folderWith } from '../../../support/files.js';
import { LONG_WAIT } from '../../../support/server.js';
import { attempt, endNow, TWICE, twiceUpTo } from '../contests/class-fixtures.js';
import { cProgram, plan, problemsFolder, useSharedSite } from '../fixtures.js';

const site = useSharedSite(problemsFolder({ twice: TWICE, 翻倍: TWICE }));

const byAddition = (total: string, step: string) =>
  cProgram(`int n, ${total} = 0; scanf("%d", &n);
    for (int ${step} = 0; ${step} < n; ${step}++) { if (${step} % 2) ${total} += 3; else ${total} += 1; }
    while (${total} < 2 * n) ${total}++;
    printf("%d\\n", ${total});`);

async function readFeed(contest: string) {
  const { text } = await site.admin.call('GET', `contests/${contest}/event-feed.ndjson`);
  const events = text
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));
  return { events, of: (wanted: string) => events.filter(({ type }) => type === wanted).map(({ data }) => data) };
}

async function unzip(path: string) {
  const file = join(folderWith(), 'sources.zip');
  writeFileSync(file, Buffer.from(await (await site.admin.open('GET', path)).arrayBuffer()));
  const folder = await unpackArchive(file);
  const names = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((name) => /\.c(?:sv)?$/.test(name));
  return Object.fromEntries(names.sort().map((name) => [name, readFileSync(join(folder, name), 'utf8')]));
}

beforeAll(async () => {
  const { admin, ada, bob, server } = site;
  const cy = await server.user('cy');
  await admin.post('contests', plan('round', { problems: ['twice'], freezeMinutes: 100 }));
  await ada.submitAndWait(attempt('round', 1));
  await ada.submitAndWait({ ...attempt('round', 0), source: byAddition('sum', 'i') });
  await bob.submitAndWait({ ...attempt('round', 0), source: `// Mine.\r\n${byAddition('result', 'k')}` });
  await cy.submitAndWait(attempt('round', 9999));
  await admin.submitAndWait(attempt('round', 9999));
  await admin.send('PUT', 'contests/round/disqualified/cy', { disqualified: true });
});

test("the zip has every entrant's source as it was sent, and a table of them", async () => {
  const files = await unzip('contests/round/sources.zip');
  const sources = ['ada/A/1-WA.c', 'ada/A/2-AC.c', 'bob/A/3-AC.c', 'cy/A/4-AC.c'].map((path) => `sources/${path}`);
  expect(Object.keys(files)).toEqual([...sources, 'submissions.csv']);
  expect(files['sources/bob/A/3-AC.c']).toBe(`// Mine.\r\n${byAddition('result', 'k')}`);
  expect(files['submissions.csv'].match(/\w+(?=,sources)/g)).toEqual(['no', 'yes', 'yes', 'no']);
});

test('a renamed copy is the most similar pair', async () => {
  const { sources, pairs } = await vi.waitUntil(async () => {
    const reply = await site.admin.get('contests/round/similar-pairs');
    return reply.status === 'done' && reply;
  }, LONG_WAIT);
  expect(sources).toBe(3);
  expect([pairs[0].a.submission, pairs[0].b.submission].sort()).toEqual([2, 3]);
  expect(pairs[0].similarity).toBeGreaterThan(0.9);
  expect(pairs[0].passages).not.toEqual([]);
});

test('the event feed follows the contest to its final state, without the disqualified', async () => {
  const { admin } = site;
  expect((await readFeed('round')).events.at(-1)).toMatchObject({
    type: 'state',
    id: null,
    data: { frozen: expect.any(String), ended: null },
  });
  await endNow(admin, 'round');
  const { events, of } = await readFeed('round');
  expect(of('contest')).toMatchObject([{ scoreboard_type: 'pass-fail', penalty_time: '0:20:00.000' }]);
  expect(of('problems')).toMatchObject([{ id: 'twice', label: 'A', name: 'Twice', test_data_count: 4 }]);
  expect(of('teams').map(({ label }) => label)).toEqual(['ada', 'bob']);
  expect(of('judgements').map(({ judgement_type_id: verdict }) => verdict)).toEqual(['WA', 'AC', 'AC']);
  const [ada, bob] = of('teams').map(({ id }) => id);
  expect(of('awards')).toMatchObject([
    { id: 'winner', team_ids: [bob] },
    { id: 'first-to-solve-twice', team_ids: [ada] },
  ]);
  const [{ contest_time: time, files }] = of('submissions');
  expect(time).toMatch(/^0:3\d:\d\d\.\d{3}$/);
  expect(await unzip(files[0].href)).toEqual({ '1-WA.c': twiceUpTo(1) });
  const { started, frozen, ended, finalized, thawed } = events.at(-1).data;
  expect([started < frozen, frozen < ended, ended < finalized, thawed]).toEqual([true, true, true, null]);
});

test("a scored contest's feed has the points that count, and ids that the API allows", async () => {
  const { admin, ada } = site;
  await admin.post('contests', plan('oi', { rules: 'oi', problems: ['翻倍'] }));
  for (const limit of [9999, 100]) await ada.submitAndWait(attempt('oi', limit, '翻倍'));
  await endNow(admin, 'oi');
  const { events, of } = await readFeed('oi');
  expect(of('problems')).toMatchObject([{ id: expect.stringMatching(/^\w+$/), max_score: 100 }]);
  expect(of('judgements')).toMatchObject([{ judgement_type_id: 'AC', score: 50 }]);
  expect(events.at(-1).data.end_of_updates).not.toBeNull();
});
