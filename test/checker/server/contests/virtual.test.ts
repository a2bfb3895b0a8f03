import { beforeAll, expect, test } from 'vitest';
import { openDatabase } from '../../../../checker/server/store/database.js';
import type { Client } from '../../../support/server.js';
import { MINUTE, plan, problemsFolder, useSharedSite } from '../fixtures.js';
import { attempt, serveRestored, TWICE } from './class-fixtures.js';

const site = useSharedSite(problemsFolder({ twice: TWICE }));
const START = 'contests/past/virtual-participation';
let cy: Client;

function change(data: string, sql: string) {
  const database = openDatabase(data);
  database.execute(sql);
  database.close();
}

const readBoard = async (client: Client, query = '') =>
  (await client.get(`contests/past/scoreboard${query}`)).rows.map(
    ({ user, virtual, score, penalty, cells: [{ pending, first }] }) =>
      `${user.name}${virtual ? '*' : ''} ${score} ${penalty}${pending ? ' pending' : ''}${first ? ' first' : ''}`,
  );

// Ada solved it in minute 10, and Bob in minute 100 of 120, during the freeze.
beforeAll(async () => {
  const { admin, ada, bob, server } = site;
  cy = await server.user('cy');
  await admin.post('contests', plan('past', { problems: ['twice'], entrants: ['ada', 'bob'] }));
  for (const entrant of [ada, bob]) await entrant.submitAndWait(attempt('past', 9999));
  expect((await ada.call('POST', START)).status).toBe(403);
  const start = Date.now() - 1000 * MINUTE;
  change(server.data, `UPDATE submissions SET submitted_at = ${start} + iif(id = 1, 10, 100) * ${MINUTE}`);
  await admin.send('PATCH', 'contests/past', {
    start: new Date(start).toISOString(),
    freezeMinutes: 30,
    confirmed: true,
  });
  await admin.send('PUT', 'contests/past/frozen', { frozen: false });
});

test('an outsider may take part virtually once the contest is public, and only once', async () => {
  expect((await cy.call('POST', START)).status).toBe(403);
  await site.admin.send('PATCH', 'contests/past', { public: true });
  expect(await cy.get('contests/past')).toMatchObject({ mayStartVirtual: true, virtual: null, problems: [] });
  expect(await cy.post(START)).toMatchObject({
    phase: 'ended',
    virtual: { running: true },
    problems: [{ label: 'A' }],
  });
  expect((await cy.call('POST', START)).status).toBe(409);
});

test('it is judged like the contest, and changes no real result', async () => {
  const { ada, admin } = site;
  expect(await readBoard(cy)).toEqual(['ada 0 0', 'bob 0 0', 'cy* 0 0']);
  expect((await cy.call('POST', 'submissions', attempt(undefined, 1))).status).toBe(409);
  expect(await cy.submitAndWait(attempt('past', 1))).toMatchObject({ verdict: 'WA', guarded: true });
  await cy.submitAndWait(attempt('past', 9999));
  expect((await readBoard(cy))[0]).toMatch(/^cy\* 1 2\d first$/);
  expect(await ada.get('problems/twice')).toMatchObject({ guarded: false });
  for (const other of [ada, admin]) expect(await readBoard(other)).toEqual(['ada 1 10 first', 'bob 1 100']);
});

test.for([
  [50, ['ada 1 10', 'cy* 1 20 first', 'bob 0 0'], 201],
  [110, ['ada 1 10', 'cy* 1 20 first', 'bob 0 0 pending'], 201],
  [130, ['ada 1 10', 'cy* 1 20 first', 'bob 1 100'], 409],
] as const)('after a restore %i minutes in, the board is %j', async ([minutes, rows, status], { onTestFinished }) => {
  const restored = await serveRestored(site.server.data, (data) =>
    change(
      data,
      `UPDATE virtual_participations SET started_at = ${Date.now() - minutes * MINUTE};
       UPDATE submissions SET submitted_at = id + (SELECT started_at FROM virtual_participations) WHERE is_virtual`,
    ),
  );
  onTestFinished(async () => void (await restored.stop()));
  expect(await readBoard(restored.as(cy), '?view=virtual')).toEqual(rows);
  expect((await restored.as(cy).call('POST', 'submissions', attempt('past', 1))).status).toBe(status);
});

test('it gives no verdict on a problem that a real contest has taken meanwhile', async () => {
  await site.admin.post('contests', plan('real', { problems: ['twice'], entrants: ['ada'] }));
  expect((await cy.call('POST', 'submissions', attempt('past', 9999))).status).toBe(409);
  expect(await site.bob.get('contests/past')).toMatchObject({ mayStartVirtual: false });
});
