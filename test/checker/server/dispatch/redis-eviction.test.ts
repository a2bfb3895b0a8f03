import { Redis } from 'ioredis';
import { expect, test } from 'vitest';

import { LONG_WAIT } from '../../../support/server.js';
import { startCluster, submit, untilStatus } from '../fixtures.js';

test('waiting judgings are queued again when Redis evicts the queue, or the record of a job', async (context) => {
  const { ada, addWorker, redis } = await startCluster(context);
  await addWorker();
  await untilStatus(ada, await submit(ada, 'stuck'), 'judging');
  const waiting = [await submit(ada, 'AC'), await submit(ada, 'WA')];
  const client = new Redis(redis.url);
  context.onTestFinished(() => client.disconnect());
  await expect.poll(() => client.keys('grundy:*:3-0'), LONG_WAIT).toHaveLength(1);
  for (const pattern of ['grundy:*:prioritized', 'grundy:*:2-0']) {
    expect(await client.del(await client.keys(pattern))).toBe(1);
    await expect.poll(() => client.keys(pattern), LONG_WAIT).toHaveLength(1);
  }
  await addWorker();
  expect(await Promise.all(waiting.map(async (path) => (await ada.waitUntilDone(path)).verdict))).toEqual(['AC', 'WA']);
});
