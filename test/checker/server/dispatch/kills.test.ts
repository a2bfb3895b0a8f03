import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { Random } from '../../../../generators/index.js';
import { cacheWithSupervisor } from '../../../support/files.js';

import type { Client } from '../../../support/server.js';
import { MINUTE, program, SOURCES, startCluster } from '../fixtures.js';

const SIZE = process.env.GRUNDY_TEST_LONG
  ? { submissions: 10_000, kills: 100, minutes: 90 }
  : { submissions: 120, kills: 6, minutes: 8 };
const LONG_WAIT = { timeout: 10 * MINUTE };
const VERDICTS = ['AC', 'WA', 'AC', 'RTE', 'AC', 'CE', 'AC'] as const;

async function backlogOf(admin: Client) {
  const { waiting, judging } = await admin.get('queue');
  return { waiting: waiting.practice, all: waiting.practice + judging.length };
}

test(
  `${SIZE.submissions} submissions are each judged once, and correctly, despite ${SIZE.kills} kills of workers, the server and Redis`,
  { timeout: SIZE.minutes * MINUTE },
  async (context) => {
    const random = new Random(7);
    const site = await startCluster(context);
    const { redis } = site;
    const caches = [cacheWithSupervisor(), cacheWithSupervisor()];
    const addWorker = (at: number) => site.addWorker({ GRUNDY_CACHE: caches[at] });
    const workers = await Promise.all([addWorker(0), addWorker(1)]);
    const victims = [
      async (at = random.int(0, 1)) => (await workers[at].stop('SIGKILL'), (workers[at] = await addWorker(at))),
      async () => (await site.server.stop('SIGKILL'), site.start()),
      async () => (await redis.kill(), redis.start()),
    ];

    const accepted = new Map<number, string>();
    async function keepSubmitting() {
      while (accepted.size < SIZE.submissions && !context.signal.aborted) {
        const verdict = VERDICTS[accepted.size % VERDICTS.length];
        try {
          // Stay only slightly ahead of the workers, so that some kills happen during a submission.
          if ((await backlogOf(site.admin)).waiting > 20) await sleep(100);
          else {
            // The key stays the same until a reply comes.
            const key = { 'idempotency-key': String(accepted.size) };
            const { status, json } = await site.ada.call('POST', 'submissions', program(verdict), key);
            expect(status).toBe(201);
            accepted.set(json.id, verdict);
          }
        } catch (error) {
          if (!(error instanceof TypeError)) throw error;
          await sleep(100); // The server is down.
        }
      }
    }
    let kills = 0;
    async function keepKilling() {
      for (; kills < SIZE.kills && !context.signal.aborted; kills++) {
        const due = ((kills + 2) * SIZE.submissions) / (SIZE.kills + 2);
        await expect.poll(() => accepted.size, LONG_WAIT).toBeGreaterThanOrEqual(due);
        await sleep(random.int(0, 200));
        await victims[kills % victims.length]();
      }
    }
    await Promise.all([keepSubmitting(), keepKilling()]);
    await expect.poll(async () => (await backlogOf(site.admin)).all, LONG_WAIT).toBe(0);

    const [{ id: stored }] = await site.admin.get('submissions?limit=1');
    const counts = { accepted: accepted.size, stored, kills, lost: accepted.size, notOnce: 0, wrong: 0 };
    for (let id = 1; id <= stored; id++) {
      const { source, verdict, judgings } = await site.admin.get(`submissions/${id}`);
      if (source === SOURCES[accepted.get(id)]) counts.lost--;
      if (judgings.length !== 1) counts.notOnce++;
      if (source !== SOURCES[verdict]) counts.wrong++;
    }
    if (process.env.GRUNDY_TEST_LONG) console.log(counts);
    expect(counts).toEqual({
      accepted: SIZE.submissions,
      stored: SIZE.submissions,
      kills: SIZE.kills,
      lost: 0,
      notOnce: 0,
      wrong: 0,
    });
  },
);
