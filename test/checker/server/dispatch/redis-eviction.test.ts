import { Redis } from 'ioredis';
import { expect, test } from 'vitest';
import { startRedis } from '../../../support/redis.js';
import { PATIENCE } from '../../../support/server.js';
import { ownSite, startWorker, submit, untilStatus } from '../fixtures.js';

test('what waits is queued again when Redis evicts the queue, or the record of a job', async (context) => {
  const redis = await startRedis(context);
  const { ada, server } = await ownSite(context, ['--redis', redis.url, '--jobs', '0']);
  const { token } = await server.user('judges', '--worker');
  const hire = () => startWorker(context, redis.url, server.url, { GRUNDY_TOKEN: token });
  await hire();
  await untilStatus(ada, await submit(ada, 'stuck'), 'judging');
  const waiting = [await submit(ada, 'AC'), await submit(ada, 'WA')];
  const client = new Redis(redis.url);
  context.onTestFinished(() => client.disconnect());
  await expect.poll(() => client.keys('grundy:*:3-0'), PATIENCE).toHaveLength(1);
  for (const pattern of ['grundy:*:prioritized', 'grundy:*:2-0']) {
    expect(await client.del(await client.keys(pattern))).toBe(1);
    await expect.poll(() => client.keys(pattern), PATIENCE).toHaveLength(1);
  }
  await hire();
  expect(await Promise.all(waiting.map(async (path) => (await ada.done(path)).verdict))).toEqual(['AC', 'WA']);
});
