import type { Page } from 'playwright-core';
import { describe, expect, test } from 'vitest';
import { confirm, fill, checkAccessibility, runInSteps, press, see, withChromium } from '../../../support/browser.js';
import { LONG_WAIT } from '../../../support/server.js';
import { plan } from '../../server/fixtures.js';
import { withSite } from '../site.js';

const site = withSite(undefined, ['--jobs', '0']);
const { visit, expectConsoleError } = withChromium();

const stored = () => site.admin.get('contests/round');

async function save(page: Page) {
  await press(page, 'Save the changes');
  await see(page, 'Saved.');
}

describe('managing a running contest', () => {
  runInSteps();
  let admin: Page;
  let ada: Page;

  test('warns of a contest that has its problem at the same time', async () => {
    await site.ensureAccount('cy');
    const api = site.admin;
    await api.post('contests', plan('round', { problems: ['nim', 'chomp-move'], entrants: ['ada', 'bob'] }));
    await api.post('contests', plan('homework', { problems: ['nim'], entrants: ['bob'] }));
    admin = await visit(`${site.url}/contests/round/manage`, await site.signedIn('admin'));
    await see(admin, 'The contest "homework" has nim at the same time.');
  });

  test('keeps its freeze, its letters and what another tab has saved', async () => {
    await fill(admin, { Name: 'Final round' });
    await site.admin.send('PATCH', 'contests/round', { entrants: ['ada'] });
    await confirm(admin, 'Freeze now');
    await see(admin, 'The freeze has begun');
    const nim = admin.getByRole('checkbox', { name: 'Nim', exact: true });
    await nim.uncheck();
    await nim.check();
    await fill(admin, { 'Length in minutes': '180' });
    await save(admin);
    expect(await stored()).toMatchObject({
      frozen: true,
      plan: { name: 'Final round', minutes: 180, entrants: ['ada'], problems: ['nim', 'chomp-move'] },
    });
    expect(await admin.getByLabel('Who may enter').inputValue()).toBe('ada');
  });

  test('refuses a stale edit, and asks before it ends early', async () => {
    await fill(admin, { 'Who may enter': 'ada\ncy' });
    await site.admin.send('PATCH', 'contests/round', { entrants: ['ada', 'bob'] });
    await press(admin, 'Save the changes');
    await see(admin.getByRole('alert'), 'Someone has changed the entrants meanwhile');
    await expectConsoleError(/status of 409/);

    await admin.reload();
    await fill(admin, { 'Length in minutes': '10' });
    await press(admin, 'Save the changes');
    await see(admin.getByRole('dialog'), 'This ends the contest now');
    await expectConsoleError(/status of 428/);
    await checkAccessibility(admin, 'contest-ending');
    await press(admin.getByRole('dialog'), 'Cancel');
    await admin.getByRole('button', { name: 'Save the changes', exact: true }).waitFor();
    expect([(await stored()).phase, await admin.getByText('Saved.').count()]).toEqual(['running', 0]);
  });

  test('removes an answer from open pages when it is made private', async () => {
    const api = site.admin;
    const { id } = await api.post('contests/round/clarifications', { text: 'Is it XOR?' });
    const answer = (isPublic: boolean) =>
      api.send('PUT', `contests/round/clarifications/${id}/answer`, { text: 'It is.', public: isPublic });
    ada = await visit(`${site.url}/contests/round/clarifications`, await site.signedIn('ada'));
    await answer(true);
    await see(ada, 'It is.');
    await answer(false);
    await see(ada, 'No announcements or questions yet.');
  });

  test('excludes a disqualified entrant until they are reinstated', async () => {
    await fill(admin, { 'User name': 'ada' });
    await confirm(admin, 'Disqualify');
    await see(ada, "Only this contest's entrants can read its clarifications.");
    await ada.goto('/contests/round/scoreboard');
    await see(ada, "Only this contest's entrants can see its scoreboard.");
    await ada.goto('/contests/round');
    await see(ada, 'You are disqualified from this contest.');
    await checkAccessibility(admin, 'contest-disqualified');
    await press(admin, 'Reinstate');
    await expect.poll(() => ada.getByRole('listitem').count(), LONG_WAIT).toBe(2);
  });

  test('closes its problems for practice', async () => {
    const cy = await visit(`${site.url}/problems/nim`, await site.signedIn('cy'));
    await see(cy, 'A running contest has this problem');
    await checkAccessibility(cy, 'problem-closed');
  });

  test('shows why judging waits, and that a rejudge was superseded', async () => {
    const api = site.admin;
    await api.post('submissions', { problem: 'nim', language: 'c', source: 'no C' });
    await api.post('rejudges', { problem: 'nim' });
    await admin.goto('/admin');
    await see(admin, 'Nothing can be judged');
    await checkAccessibility(admin, 'queue-held-up');
    await admin.goto('/admin/rejudges/1');
    await see(admin, 'No verdict has changed so far.');
    await api.post('rejudges', { problem: 'nim' });
    await see(admin, 'This rejudge was superseded');
    await see(admin, '0 of 1, 1 superseded');
    await checkAccessibility(admin, 'rejudge-superseded');
  });
});
