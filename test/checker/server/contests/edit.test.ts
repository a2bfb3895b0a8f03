import { describe, expect, test } from 'vitest';
import { echoPackage, plan, problemsFolder, program, useSharedSite } from '../fixtures.js';

const IDS = ['a', 'b', 'c', 'd', 'e', 'f', 'g'];
const site = useSharedSite(problemsFolder(Object.fromEntries(IDS.map((id) => [id, echoPackage()]))));

/** Creates a contest, and returns an admin's API calls for it. */
async function contestWith(id: string, more: Record<string, unknown>) {
  const planned = plan(id, { problems: ['a'], ...more });
  await site.admin.post('contests', planned);
  const path = `contests/${id}`;
  return {
    path,
    put: (changes: object) => site.admin.send('PUT', path, { ...planned, ...changes }),
    patch: (changes: object) => site.admin.send('PATCH', path, changes),
    tryPatch: (changes: object) => site.admin.call('PATCH', path, changes),
    setFrozen: (frozen: boolean) => site.admin.send('PUT', `${path}/frozen`, { frozen }),
    names: async () =>
      (await site.admin.get(`${path}/results.json`)).rows.map(({ user, score }) => `${user.name} ${score}`),
  };
}

describe('a freeze', () => {
  test('that has begun survives every edit', async () => {
    const { put, patch, path } = await contestWith('extended', { freezeMinutes: 100 });
    const { freeze } = await site.admin.get(path);
    for (const edited of [
      await patch({ minutes: 600 }),
      await patch({ minutes: 60 }),
      await put({ minutes: 700 }),
      await put({ freezeMinutes: 0 }),
    ])
      expect(edited).toMatchObject({ frozen: true, freeze });
  });

  test('from "Freeze now" survives a save of the older plan', async () => {
    const { put, setFrozen } = await contestWith('sudden', {});
    const { freeze } = await setFrozen(true);
    expect(await put({ name: 'Renamed' })).toMatchObject({ frozen: true, freeze });
  });

  test('that was lifted comes back only when a new one is planned', async () => {
    const { put, patch, setFrozen } = await contestWith('lifted', { freezeMinutes: 100 });
    await setFrozen(false);
    for (const edited of [
      await patch({ minutes: 121 }),
      await put({ minutes: 119 }),
      await patch({ freezeMinutes: 110 }),
    ])
      expect(edited.frozen).toBe(false);
    const { end, freeze } = await patch({ freezeMinutes: 10 });
    expect(Date.parse(end) - Date.parse(freeze)).toBe(600_000);
    expect((await patch({ freezeMinutes: 100 })).frozen).toBe(true);
  });

  test('that has yet to begin follows the end', async () => {
    const { end, freeze } = await (await contestWith('planned', { freezeMinutes: 10 })).patch({ minutes: 200 });
    expect(Date.parse(end) - Date.parse(freeze)).toBe(600_000);
  });
});

describe('an edit', () => {
  test('changes only what it names, and is refused if that has changed meanwhile', async () => {
    const more = { entrants: ['ada', 'bob'], rules: 'ioi', freezeMinutes: 5, public: true };
    const { patch, tryPatch, put } = await contestWith('tabs', more);
    const { plan: before } = await patch({ entrants: ['ada'], was: { entrants: ['ada', 'bob'] } });
    expect((await patch({ name: 'Other', was: { name: 'tabs' } })).plan).toEqual({ ...before, name: 'Other' });
    const stale = await tryPatch({ entrants: ['ada', 'bob', 'admin'], was: { entrants: ['ada', 'bob'] } });
    expect([stale.status, stale.json.message]).toEqual([409, expect.stringContaining('changed the entrants')]);
    expect((await tryPatch({ minuts: 5 })).status).toBe(400);
    expect((await put({ public: undefined })).public).toBe(true);
  });

  test('that reveals or drops something must be confirmed', async () => {
    const { patch, tryPatch, path } = await contestWith('early', { problems: ['b', 'a'] });
    await site.ada.submitAndWait(program('AC', { problem: 'b', contest: 'early' }));
    const before = await site.admin.get(path);
    for (const [changes, consequence] of [
      [{ minutes: 10 }, /ends the contest now.* 1 submission will no longer count/],
      [{ problems: ['b'] }, /^Problem B leaves the contest/],
      [{ entrants: ['bob'] }, /^1 submission will no longer count/],
    ] as const) {
      const { status, json } = await tryPatch(changes);
      expect([status, json.message]).toEqual([428, expect.stringMatching(consequence)]);
    }
    expect(await site.admin.get(path)).toEqual(before);
    expect((await patch({ minutes: 10, confirmed: true })).phase).toBe('ended');
  });

  test('moves letters only before the start', async () => {
    const lettersOf = ({ problems }) => problems.map(({ label, id }) => label + id).join(' ');
    const running = await contestWith('letters', { problems: ['a', 'b', 'c'] });
    expect(lettersOf(await running.put({ problems: ['b', 'c', 'a'] }))).toBe('Aa Bb Cc');
    expect(lettersOf(await running.put({ problems: ['d', 'b', 'c'] }))).toBe('Bb Cc Dd');
    expect((await site.admin.call('GET', `${running.path}/results.csv`)).text).toMatch(/penalty,B tries,.*D minute/);
    expect(lettersOf(await running.put({ problems: ['b', 'c', 'd', 'a'] }))).toBe('Aa Bb Cc Dd');
    const upcoming = await contestWith('later', { problems: ['nim', 'nim-move'], startsIn: 60 });
    expect(lettersOf(await upcoming.patch({ problems: ['nim-move', 'nim'] }))).toBe('Anim-move Bnim');
  });
});

test('results survive disabling or promoting an account, and only disqualification removes them', async () => {
  const { admin, server } = site;
  const [cy, dee] = await Promise.all([server.user('cy'), server.user('dee'), server.user('idle')]);
  const listed = await contestWith('listed', { problems: ['e'], entrants: ['cy', 'dee', 'idle', 'admin'] });
  const open = await contestWith('open', { problems: ['f'] });
  for (const client of [cy, dee, admin]) {
    await client.submitAndWait(program('AC', { problem: 'e', contest: 'listed' }));
    await client.submitAndWait(program('AC', { problem: 'f', contest: 'open' }));
  }
  const disqualify = (disqualified: boolean) => admin.send('PUT', `${listed.path}/disqualified/CY`, { disqualified });
  expect((await disqualify(true)).disqualified).toEqual([{ name: 'cy', displayName: 'cy' }]);
  await listed.put({});
  expect([await listed.names(), await open.names()]).toEqual([
    ['dee 1', 'idle 0'],
    ['cy 1', 'dee 1'],
  ]);
  expect((await cy.call('POST', 'submissions', program('AC', { problem: 'e', contest: 'listed' }))).status).toBe(403);
  expect((await dee.get(listed.path)).disqualified).toEqual([]);
  await disqualify(false);

  await admin.send('PATCH', 'users/cy', { disabled: true });
  for (const name of ['dee', 'idle']) await admin.send('PATCH', `users/${name}`, { role: 'admin' });
  await admin.send('PATCH', 'users/admin', { role: 'contestant' });
  await dee.send('PATCH', 'users/admin', { displayName: 'Teacher' });
  expect((await dee.get('contests/open/results.json')).rows).toHaveLength(2);
  await dee.send('PATCH', 'users/admin', { role: 'admin' });
  expect(await open.names()).toEqual(['cy 1', 'dee 1']);
  expect((await listed.names()).slice(0, 2)).toEqual(['cy 1', 'dee 1']);
  expect(await listed.names()).toContain('idle 0');
});

test('when overlapping contests share a problem, an account may submit it in only one, and the admin is warned', async () => {
  const { admin, ada, bob } = site;
  await contestWith('left', { problems: ['g'] });
  await contestWith('right', { problems: ['g'] });
  await contestWith('exam', { problems: ['g'], entrants: ['ada'] });
  await contestWith('past', { problems: ['g'], startsIn: -500 });
  const statusesOf = async (client, ...contests) => {
    const statuses = [];
    for (const contest of contests)
      statuses.push((await client.call('POST', 'submissions', program('CE', { problem: 'g', contest }))).status);
    return statuses;
  };
  expect(await statusesOf(ada, null, 'left', 'exam')).toEqual([409, 409, 201]);
  expect(await statusesOf(bob, 'right', 'left', 'right')).toEqual([201, 409, 201]);
  expect((await bob.get('problems/g')).contests).toEqual(['right']);
  expect((await admin.get('contests/exam')).warnings).toEqual(
    ['left', 'right'].map((name) => expect.stringContaining(`"${name}" has g at the same time`)),
  );
  expect([(await ada.get('contests/exam')).warnings, (await admin.get('contests/past')).warnings]).toEqual([[], []]);
});
