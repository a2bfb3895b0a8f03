import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { execa } from 'execa';
import { describe, expect, test, vi } from 'vitest';
import { Random } from '../../../../generators/index.js';
import { folderWith, submissionOf } from '../../../support/files.js';
import { LONG_WAIT } from '../../../support/server.js';
import {
  echoPackage,
  cProgram,
  startOwnSite,
  plan,
  problemsFolder,
  program,
  SOURCES,
  submit,
  untilStatus,
} from '../fixtures.js';

const childrenOf = (pid: number) =>
  readdirSync(`/proc/${pid}/task`).flatMap(
    (thread) => readFileSync(`/proc/${pid}/task/${thread}/children`, 'utf8').match(/\d+/g)?.map(Number) ?? [],
  );

function descendantsOf(pid: number): number[] {
  try {
    return childrenOf(pid).flatMap((child) => [child, ...descendantsOf(child)]);
  } catch {
    return []; // It has just ended.
  }
}

function isAlive(pid: number) {
  try {
    return !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}

test('after kill -9 at any moment, every accepted submission is judged, once', async (context) => {
  const site = await startOwnSite(context, ['--jobs', '2']);
  const random = new Random(3);
  const accepted = new Map<string, string>();
  for (let kill = 0; kill < 4; kill++) {
    const submitting = async () => {
      for (let count = 0; count < 12; count++) {
        const verdict = (['AC', 'WA', 'RTE', 'CE'] as const)[random.int(0, 3)];
        accepted.set(await submit(site.ada, verdict), verdict);
        await sleep(random.int(0, 100));
      }
    };
    await site.bob.submitAndWait(program('AC'));
    await Promise.all([
      submitting().catch((error) => expect(error).toBeInstanceOf(TypeError)),
      sleep(random.int(200, 600)).then(() => site.server.stop('SIGKILL')),
    ]);
    await site.start();
  }
  accepted.set(await submit(site.ada, 'AC'), 'AC');
  for (const [path, verdict] of accepted)
    expect(await site.ada.waitUntilDone(path)).toMatchObject({
      source: SOURCES[verdict],
      verdict,
      judgings: [{ verdict }],
    });
});

test.for([
  ['SIGTERM', 0],
  ['SIGKILL', undefined],
] as const)('%s in the middle of a judging leaves no process and no verdict', async ([signal, status], context) => {
  const site = await startOwnSite(context);
  const events = await site.ada.listen();
  const path = await submit(site.ada, 'stuck');
  await untilStatus(site.ada, path, 'judging');
  await expect.poll(() => descendantsOf(site.server.pid).length, LONG_WAIT).toBeGreaterThanOrEqual(3);
  const descendants = descendantsOf(site.server.pid);
  expect([await site.server.stop(signal), site.server.said.stderr]).toEqual([status, '']);
  await expect.poll(() => [events.heard.isOpen, descendants.filter(isAlive)], LONG_WAIT).toEqual([false, []]);
  await site.start(['--jobs', '0']);
  expect(await site.ada.get(path)).toMatchObject({ status: 'queued', judgings: [] });
});

/** The preprocessor takes minutes over it. */
const SLOW_TO_COMPILE = `#define A0 1\n${Array.from({ length: 32 }, (_, at) => `#define A${at + 1} A${at} | A${at}\n`).join('')}#if A32\n#endif\n`;
const WAITS = `#include <sys/prctl.h>\n${cProgram('prctl(PR_SET_NAME, "waiting"); pause();')}`;

function ignoringEnded<Value>(work: () => Value) {
  try {
    return work();
  } catch {
    return undefined; // The process has just ended.
  }
}

test.for([
  ['run', 'waiting', WAITS, {}],
  ['compiler', 'cc1', SLOW_TO_COMPILE, {}],
  ['check', 'waiting', SOURCES.AC, { 'output_validator/check.c': WAITS }],
] as const)('SIGTERM to a whole service, its %s first, leaves no verdict', async ([, name, source, more], context) => {
  const site = await startOwnSite(context, [], problemsFolder({ echo: echoPackage(more) }));
  const path = await submit(site.ada, 'AC', { source });
  const find = (other?: number) =>
    descendantsOf(site.server.pid).find(
      (pid) => pid !== other && ignoringEnded(() => readFileSync(`/proc/${pid}/comm`, 'utf8')) === `${name}\n`,
    );
  const first = await vi.waitUntil(() => find(), LONG_WAIT);
  process.kill(first, 'SIGTERM');
  await vi.waitUntil(async () => find(first) ?? (await site.ada.get(path)).verdict, LONG_WAIT);
  for (const pid of descendantsOf(site.server.pid)) ignoringEnded(() => process.kill(pid, 'SIGTERM'));
  expect(await site.server.stop()).toBe(0);
  await site.start(['--jobs', '0']);
  expect(await site.ada.get(path)).toMatchObject({ status: 'queued', judgings: [] });
});

test('a judging process that dies is replaced, and its work is done again', async (context) => {
  const { server, ada } = await startOwnSite(context);
  const path = await submit(ada, 'slow');
  await untilStatus(ada, path, 'judging');
  process.kill(childrenOf(server.pid)[0], 'SIGKILL');
  expect(await ada.waitUntilDone(path)).toMatchObject({ verdict: 'AC', judgings: [{ verdict: 'AC' }] });
});

test('a full disk gives 507 and no 201, and judging goes on once there is space', async (context) => {
  const { server, admin, ada } = await startOwnSite(context);
  // A file size limit makes writes fail as on a full disk, and can be lifted again.
  const limitFilesTo = (bytes: number | string) => execa`prlimit --pid ${server.pid} --fsize=${bytes}:`;
  const path = await submit(ada, 'slow');
  await untilStatus(ada, path, 'judging');
  await limitFilesTo(statSync(join(server.data, 'grundy.db-wal')).size);
  const { status, json } = await ada.call('POST', 'submissions', program('AC'));
  expect([status, json.message]).toEqual([507, "the server can't write to its disk, so nothing was saved"]);
  await expect.poll(() => server.said.stderr, LONG_WAIT).toContain('judging is held up');
  expect(await ada.get('submissions')).toMatchObject([{ status: 'judging' }]);
  expect((await admin.get('queue')).holdUps).toEqual([expect.stringContaining("a result can't be saved")]);

  await limitFilesTo('unlimited');
  expect(await ada.waitUntilDone(path)).toMatchObject({ verdict: 'AC', judgings: [{ verdict: 'AC' }] });
  expect(await ada.submitAndWait(program('WA'))).toMatchObject({ id: 2, verdict: 'WA' });
  expect((await admin.get('queue')).holdUps).toEqual([]);
});

describe('the queue', () => {
  test('serves a contest first, and alternates between a flooding user and the others', async (context) => {
    const site = await startOwnSite(context, ['--jobs', '0']);
    const { admin, ada, bob } = site;
    await admin.post('contests', plan('round', { entrants: ['bob'], problems: ['nim'] }));
    for (let count = 0; count < 20; count++) await submit(ada, 'AC');
    await submit(admin, 'AC');
    await submit(admin, 'AC');
    await submit(bob, 'AC', { contest: 'round', problem: 'nim' });
    await site.server.stop();
    await site.start([]);
    const ends = [];
    for (let id = 1; id <= 23; id++)
      ends.push([(await admin.waitUntilDone(`submissions/${id}`)).judgings[0].finishedAt, id]);
    expect(
      ends
        .sort()
        .map(([, id]) => id)
        .slice(0, 7),
    ).toEqual([23, 1, 2, 21, 3, 22, 4]);
  });

  test('interrupts shrinking for a submission, and resumes it afterwards', async (context) => {
    const { admin, ada, bob } = await startOwnSite(context);
    const wrong = readFileSync(submissionOf('nim', 'wrong_answer/sixteen-bits.c'), 'utf8');
    // Each wrong answer takes a while, so the search is long.
    const source = `#include <unistd.h>\n#define puts(s) (usleep(15000), puts(s))\n${wrong.replace(/#include.*/, '')}`;
    await ada.submitAndWait({ problem: 'nim', language: 'c', source: `#include <stdio.h>\n${source}` });
    await expect.poll(async () => (await admin.get('queue')).judging, LONG_WAIT).toMatchObject([{ lane: 'shrink' }]);
    expect((await bob.submitAndWait(program('AC'))).verdict).toBe('AC');
    expect(await ada.get('submissions/1')).toMatchObject({ shrinking: true, counterexample: null });
    await expect
      .poll(() => ada.get('submissions/1'), LONG_WAIT)
      .toMatchObject({ shrinking: false, counterexample: { explanation: expect.any(String) } });
  });

  test('refuses a user past --rate-limit, and nobody else', async (context) => {
    const { ada, bob } = await startOwnSite(context, ['--rate-limit', '2', '--jobs', '0']);
    const statuses = [];
    for (const client of [ada, ada, ada, bob])
      statuses.push((await client.call('POST', 'submissions', program('AC'))).status);
    expect(statuses).toEqual([201, 201, 429, 201]);
  });

  test('keeps answering while a generator spins', async (context) => {
    const spinning = {
      'spin/problem.yaml': 'grundy: 1\nname: Spin\n',
      'spin/reference.ts': "export default () => '1';",
      'spin/generators/random.ts': 'for (;;);\nexport default [];',
    };
    const { server, ada } = await startOwnSite(context, ['--jobs', '2'], folderWith(spinning));
    const path = await submit(ada, 'AC', { problem: 'spin' });
    expect((await ada.submitAndWait(program('WA', { problem: 'nim' }))).verdict).toBe('WA');
    expect((await server.stranger.call('GET', '/problems')).status).toBe(200);
    expect((await ada.get(path)).verdict).toBeOneOf([null, 'JE']);
    expect(await server.stop()).toBe(0);
  });
});
