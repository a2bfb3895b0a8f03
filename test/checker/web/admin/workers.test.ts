import { hostname } from 'node:os';
import { test } from 'vitest';
import { expectRows, checkAccessibility, see, signIn, withChromium } from '../../../support/browser.js';

import { startCluster, submit } from '../../server/fixtures.js';

const { visit } = withChromium();

test('the admin sees each worker and its state, live', async (context) => {
  const { server, admin, ada, addWorker } = await startCluster(context);
  const page = await visit(`${server.url}/admin`);
  await signIn(page, admin.name, admin.password);
  await see(page, 'Nothing can be judged');

  const worker = await addWorker();
  const expectWorker = (state: string, busy: string, judged: string | RegExp) =>
    expectRows(page.getByRole('table', { name: 'Workers' }).locator('tbody tr'), [
      [hostname(), state, /\bC\b/, busy, judged, /:/],
    ]);
  await expectWorker('Idle', '0 of 1', '0');
  await ada.waitUntilDone(await submit(ada, 'AC'));
  await submit(ada, 'stuck');
  await expectWorker('Busy', '1 of 1', '1');
  await checkAccessibility(page, 'workers');

  await worker.stop('SIGKILL');
  await server.skip15Seconds();
  await expectWorker('Lost', '0 of 1', /\d/);
  await see(page, 'Nothing can be judged');
  await page.close();
});
