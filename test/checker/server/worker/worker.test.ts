import { once } from 'node:events';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';
import { join } from 'node:path';
import { pipeline } from 'node:stream';
import { Redis } from 'ioredis';
import { describe, expect, test } from 'vitest';
import { cacheWithSupervisor, fileWith, folderWith, submissionOf, writeFiles } from '../../../support/files.js';
import { grundy } from '../../../support/grundy.js';
import { zipOf } from '../../../support/packages.js';

import { LONG_WAIT, SKIPPABLE_CLOCK } from '../../../support/server.js';
import {
  joinAsFakeWorker,
  echoPackage,
  cProgram,
  plan,
  program,
  SECRET,
  startCluster,
  startWorker,
  submit,
  untilStatus,
} from '../fixtures.js';

describe('workers', () => {
  test('judge every kind of work from a cache of their own, with live progress', async (context) => {
    const { admin, ada, addWorker, states, problems } = await startCluster(context);
    const cache = folderWith();
    const worker = await addWorker({ GRUNDY_CACHE: cache });
    const events = await ada.listen();
    expect(await ada.submitAndWait(program('slow'))).toMatchObject({ verdict: 'AC', totalTests: 2 });
    expect(events.of('tests')[0]).toMatchObject({ from: 0, total: 2, tests: [{ name: 'sample/1', verdict: 'AC' }] });
    expect((await ada.runAndWait(program('AC', { input: 'mine\n' }))).tests).toMatchObject([{ got: 'mine\n' }]);

    const source = readFileSync(submissionOf('nim', 'wrong_answer/sixteen-bits.c'), 'utf8');
    const { id, verdict } = await ada.submitAndWait({ problem: 'nim', language: 'c', source });
    expect(verdict).toBe('WA');
    await expect
      .poll(async () => (await ada.get(`submissions/${id}`)).counterexample?.input, LONG_WAIT)
      .toBe('1\n65536\n');

    await admin.send('PUT', 'problems/sent', await zipOf(echoPackage()));
    expect((await admin.submitAndWait(program('AC', { problem: 'sent' }))).verdict).toBe('AC');

    // The same content is fetched once, and a changed test makes a new bundle.
    const rejudged = async () => (
      await admin.post('rejudges', { submission: 1 }),
      (await ada.waitUntilDone('submissions/1')).verdict
    );
    expect([await rejudged(), readdirSync(join(cache, 'bundles')).length]).toEqual(['AC', 3]);
    writeFiles(problems, { 'echo/data/sample/1.ans': 'other\n' });
    expect([await rejudged(), readdirSync(join(cache, 'bundles')).length]).toEqual(['WA', 4]);

    const { text } = await admin.call('GET', '/metrics');
    expect(text.split('\n')).toEqual(
      expect.arrayContaining([
        'grundy_redis_up 1',
        'grundy_workers{state="idle"} 1',
        'grundy_judgings_total{lane="rejudge",verdict="WA"} 1',
      ]),
    );
    expect((await admin.get('queue')).workers).toMatchObject([
      { jobs: 1, busy: 0, judged: 7, languages: expect.arrayContaining(['c']) },
    ]);
    expect([await worker.stop(), await states(), worker.said.stderr]).toEqual([0, [], '']);
  });

  test('take a contest before practice and practice before a rejudge, and only in their languages', async (context) => {
    const { admin, ada, bob, addWorker } = await startCluster(context);
    const first = await addWorker();
    await bob.submitAndWait(program('AC'));
    await first.stop();
    await admin.post('contests', plan('round', { entrants: ['ada'], problems: ['nim'] }));
    await admin.post('rejudges', { submission: 1 });
    const entry = { contest: 'round', problem: 'nim' };
    const paths = ['submissions/1', await submit(bob, 'AC'), await submit(ada, 'AC', entry)];

    const withoutC = fileWith('config.yaml', 'languages:\n  c: { compile: "no-such-compiler {source}" }\n');
    await addWorker({}, '--config', withoutC);
    const script = { problem: 'echo', language: 'javascript', source: 'process.stdin.pipe(process.stdout)' };
    expect((await bob.submitAndWait(script)).verdict).toBe('AC');
    expect(await admin.get('queue')).toMatchObject({
      waiting: { contest: 1, practice: 1, rejudge: 1 },
      holdUps: ['Submissions wait for a worker that has c.'],
    });

    await addWorker();
    const ends = await Promise.all(
      paths.map(async (path) => (await admin.waitUntilDone(path)).judgings.at(-1).finishedAt),
    );
    expect(ends).toEqual(ends.toSorted().toReversed());
  });

  test('take over from one that is killed, once it is lost, and at once from one that is stopped', async (context) => {
    const { ada, admin, addWorker, server, states } = await startCluster(context);
    // The submission hangs on the first two workers, and ends on the third.
    const hanging = fileWith('config.yaml', 'languages:\n  c: { flags: -DHANG }\n');
    const first = await addWorker({}, '--config', hanging);
    const path = await submit(ada, 'WA', { source: cProgram('\n#ifdef HANG\npause();\n#endif\nputs("no");') });
    await untilStatus(ada, path, 'judging');
    await first.stop('SIGKILL');
    expect(await states()).toEqual(['busy']);
    await server.skip15Seconds();
    const second = await addWorker({}, '--config', hanging);
    await expect.poll(states, LONG_WAIT).toEqual(['busy', 'lost']);
    expect(await second.stop()).toBe(0);
    expect((await admin.get(path)).status).toBe('queued');
    await addWorker();
    expect(await ada.waitUntilDone(path)).toMatchObject({ verdict: 'WA', judgings: [{ verdict: 'WA' }] });
  });

  test('leave a job to others when they reach Redis but not the server', async (context) => {
    const { ada, addWorker, workerAccount, redis, server } = await startCluster(context);
    const sockets: Socket[] = [];
    const relay = createServer((near) => {
      const far = connect(server.port, '127.0.0.1');
      sockets.push(near, far);
      pipeline(near, far, near, () => {});
    }).listen(0, '127.0.0.1');
    await once(relay, 'listening');
    const through = `http://127.0.0.1:${(relay.address() as AddressInfo).port}`;
    const cutOff = await startWorker(context, redis.url, through, {
      GRUNDY_TOKEN: workerAccount.token,
      ...SKIPPABLE_CLOCK,
    });
    await ada.submitAndWait(program('AC'));
    relay.close();
    for (const socket of sockets) socket.destroy();

    const path = await submit(ada, 'AC');
    await addWorker();
    // Each time the cut-off worker takes the job, it tries to claim it for 10 s.
    const getVerdict = () => cutOff.skip15Seconds().then(async () => (await ada.get(path)).verdict);
    await expect.poll(getVerdict, LONG_WAIT).toBe('AC');
  });

  test('find only ids in Redis, which the server puts back when they are lost', async (context) => {
    const { ada, addWorker, redis } = await startCluster(context);
    await addWorker();
    await untilStatus(ada, await submit(ada, 'stuck'), 'judging');
    const waiting = await submit(ada, 'AC', { source: `${program('AC').source}// ${SECRET}` });
    const client = new Redis(redis.url, { retryStrategy: () => 100 }).on('error', () => {});
    context.onTestFinished(() => client.disconnect());
    const untilThere = () => expect.poll(() => client.keys('grundy:*:2-0'), LONG_WAIT).toHaveLength(1);
    await untilThere();
    expect(await client.hget((await client.keys('grundy:*:2-0'))[0], 'data')).toBe('{"judging":2}');
    await client.flushall();
    await untilThere();
    await redis.kill();
    const meanwhile = await submit(ada, 'WA');
    await redis.start();
    await untilThere();
    await addWorker();
    expect([(await ada.waitUntilDone(waiting)).verdict, (await ada.waitUntilDone(meanwhile)).verdict]).toEqual([
      'AC',
      'WA',
    ]);
  });

  test("keep their token and Redis from a submission's reach", async (context) => {
    const { ada, addWorker, redis, workerAccount } = await startCluster(context);
    const { pid } = await addWorker();
    const source = `#include <arpa/inet.h>\nextern char **environ;\n${cProgram(`
      for (char **entry = environ; *entry; entry++) puts(*entry);
      FILE *file = fopen("/proc/${pid}/environ", "r");
      puts(file ? "opened" : "no file");
      fflush(stdout);
      struct sockaddr_in to = {AF_INET, htons(${redis.port}), {htonl(INADDR_LOOPBACK)}};
      puts(connect(socket(AF_INET, SOCK_STREAM, 0), (void *)&to, sizeof to) ? "no Redis" : "connected");`)}`;
    const { got } = (await ada.runAndWait(program('AC', { source, input: '\n' }))).tests[0];
    expect(got).toMatch(/no file\nno Redis\n$/);
    expect(got).not.toContain(workerAccount.token);
  });

  test('refuse a problem that does not match its hash', async (context) => {
    const { ada, admin, addWorker, workerAccount, server } = await startCluster(context);
    const path = await submit(ada, 'AC');
    const fakeWorker = await joinAsFakeWorker(workerAccount);
    const { ticket, bundle } = await fakeWorker.claim(1);
    writeFileSync(
      join(server.data, 'packages', bundle.hash, 'echo.zip'),
      await zipOf(echoPackage({ 'data/sample/1.ans': 'other' })),
    );
    await fakeWorker.report(ticket, { type: 'release' });
    await addWorker({ GRUNDY_CACHE: cacheWithSupervisor() });
    expect(await admin.waitUntilDone(path)).toMatchObject({
      verdict: 'JE',
      message: expect.stringContaining('damaged'),
    });
  });

  test('change nothing with a result that is late, repeated, from another worker or from before a rejudge', async (context) => {
    const { ada, admin, workerAccount } = await startCluster(context);
    const path = await submit(ada, 'AC');
    const one = await joinAsFakeWorker(workerAccount);
    const other = await joinAsFakeWorker(workerAccount);
    const late = (await one.claim(1)).ticket;
    expect(await other.claim(1)).toBeNull();
    await one.report(late, { type: 'release' });
    const { ticket } = await other.claim(1);
    expect([await one.finish(late, 'WA'), await one.finish(ticket, 'WA')]).toEqual([false, false]);
    expect([await other.finish(ticket, 'AC'), await other.finish(ticket, 'WA')]).toEqual([true, false]);

    await admin.post('rejudges', { submission: 1 });
    const replaced = (await one.claim(2)).ticket;
    await admin.post('rejudges', { submission: 1 });
    expect((await one.beat(replaced)).unwanted).toEqual([replaced]);
    expect(await one.finish(replaced, 'WA')).toBe(false);
    expect(await ada.get(path)).toMatchObject({ status: 'queued', judgings: [{ verdict: 'AC' }] });
    expect(await admin.get('rejudges')).toMatchObject([
      { total: 1, done: 0, superseded: 0 },
      { total: 1, done: 1, superseded: 1 },
    ]);
  });

  test('give JE to a job that keeps killing them', async (context) => {
    const { ada, admin, server, workerAccount } = await startCluster(context);
    const path = await submit(ada, 'AC');
    const fakeWorker = await joinAsFakeWorker(workerAccount);
    for (let failures = 0; failures < 3; failures++)
      await fakeWorker.report((await fakeWorker.claim(1)).ticket, { type: 'fail', reason: 'died' });
    await fakeWorker.claim(1);
    await server.skip15Seconds();
    expect(await admin.get(path)).toMatchObject({
      verdict: 'JE',
      message: 'judging failed 4 times: the worker hand stopped answering',
    });
    expect((await admin.get('queue')).judgeErrors).toBe(1);
  });

  test('say why they cannot start', async (context) => {
    const { ada, workerAccount, redis, server } = await startCluster(context);
    const said = async (GRUNDY_TOKEN: string, url = redis.url) => {
      const { exitCode, stderr } = await grundy(['worker', '--redis', url, '--server', server.url], {
        env: { GRUNDY_TOKEN },
      });
      return `${exitCode} ${stderr}`;
    };
    expect(await said('')).toMatch(/^2 grundy: set GRUNDY_TOKEN/);
    expect(await said('wrong')).toMatch(/^2 .* the token is not valid$/);
    expect(await said(ada.token!)).toMatch(/^2 .* this takes a worker's token$/);
    expect(await said(workerAccount.token!, 'localhost')).toMatch(/^2 .*Expected redis:/);
  });
});
