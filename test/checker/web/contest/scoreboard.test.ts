import { test } from 'vitest';
import { expectRows, signIn, withChromium } from '../../../support/browser.js';
import { startOwnSite, plan, submit } from '../../server/fixtures.js';

const { visit } = withChromium();

test("a contestant's own verdict moves the scoreboard without a scoreboard event", async (context) => {
  const { server, admin, ada } = await startOwnSite(context);
  await admin.post('contests', plan('hall', { entrants: ['ada'] }));
  const page = await visit(`${server.url}/contests`);
  // A stream that watches no contest gets no scoreboard events, as if they were throttled forever.
  await page.route('**/api/v1/events?*', (route) => route.continue({ url: `${server.url}/api/v1/events` }));
  await page.goto('/sign-in?next=/contests/hall/scoreboard');
  await signIn(page, ada.name, ada.password);
  const rows = page.getByRole('region', { name: 'Scoreboard' }).locator('tbody tr');
  await expectRows(rows, [['1', 'ada (you)', '0', '0', '']]);
  await submit(ada, 'slow', { contest: 'hall' });
  await expectRows(rows, [['1', 'ada (you)', '1', /^\d+$/, /1 try$/]]);
  await page.close();
});
