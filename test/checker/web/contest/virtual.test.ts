import { expect, test } from 'vitest';
import {
  checkAccessibility,
  confirm,
  expectRows,
  follow,
  see,
  submit,
  withChromium,
} from '../../../support/browser.js';
import { attempt, endNow, TWICE, twiceUpTo } from '../../server/contests/class-fixtures.js';
import { plan, problemsFolder } from '../../server/fixtures.js';
import { withSite } from '../site.js';

const IDS = [...'abcdefgh'];
const site = withSite(problemsFolder(Object.fromEntries([...IDS, 'twice'].map((id) => [id, TWICE]))));
const { visit } = withChromium();

test('a virtual participant is ranked beside the real entrants, and a phone shows every column', async () => {
  const { admin, url } = site;
  await admin.post('contests', plan('final', { name: 'Final', problems: IDS, public: true }));
  await site.ada.submitAndWait(attempt('final', 9999, 'h'));
  await endNow(admin, 'final');

  const bob = await visit(`${url}/contests/final`, await site.signedIn('bob'));
  await see(bob, 'on your own clock');
  await checkAccessibility(bob, 'virtual-offer');
  await confirm(bob, 'Take part virtually');
  await see(bob, 'Ends in');
  await bob.goto('/contests/final/problems/B');
  await submit(bob, twiceUpTo(9999), 'Accepted');
  await follow(bob, 'Scoreboard');
  const rows = bob.getByRole('region', { name: 'Scoreboard' }).locator('tbody tr');
  await expectRows(rows, [
    ['1', 'bob (you, virtual)', '1', /\d/, '', /★/, ...Array(6).fill('')],
    ['2', 'ada', '0', '0', ...Array(8).fill('')],
  ]);
  await checkAccessibility(bob, 'virtual-scoreboard');
  await bob.setViewportSize({ width: 320, height: 740 });
  const edges = await rows
    .locator('> *')
    .evaluateAll((cells) => cells.map((cell) => cell.getBoundingClientRect().right));
  expect(Math.max(...edges)).toBeLessThan(320);
});

test("under OI rules an entrant's page has the result only after the end", async () => {
  const { admin, url } = site;
  await admin.post('contests', plan('oi', { rules: 'oi', problems: ['twice'] }));
  const page = await visit(`${url}/contests/oi/scoreboard`, await site.signedIn('ada'));
  await see(page, 'The results are hidden until the end.');
  await site.ada.submitAndWait(attempt('oi', 100));
  const rows = page.getByRole('region', { name: 'Scoreboard' }).locator('tbody tr');
  await expectRows(rows, [['1', 'ada (you)', '0', '? 1 try']]);
  await checkAccessibility(page, 'scoreboard-oi');
  await endNow(admin, 'oi');
  await expectRows(rows, [['1', 'ada (you)', '50', '50 1 try']]);
});
