// Measures a server's throughput with simulated workers, which use the real protocol but run nothing.
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { Worker } from 'bullmq';
import { Redis } from 'ioredis';
import manifest from '../../package.json' with { type: 'json' };
import { atLeast, fileWith, grundy, report, run } from './measure.js';
import { contestOf, newData, NIM_IN_C, seed, tokenOf, untilJudged, whileRunning, withServer } from './site.js';

const USERS = 300;
const SUBMISSIONS = 3000;
const WORKERS = 4;
const JOBS = 8;
const PROGRESS_REPORTS = 3;
const MS_IN_A_TICK = 10;

async function withRedis(work) {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address();
  await once(probe.close(), 'close');
  const redis = run('redis-server', ['--bind', '127.0.0.1', '--port', String(port), '--save', '']);
  return whileRunning(redis, /Ready to accept/, () => work(`redis://127.0.0.1:${port}`, redis.pid));
}

function cpuMsOf(pid) {
  const [user, system] = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1].split(' ').slice(11);
  return MS_IN_A_TICK * (Number(user) + Number(system));
}

/** Answers every job at once with `outcome`. Returns the function that stops it. */
async function simulatedWorker(redis, server, outcome) {
  const path = `workers/${randomUUID()}`;
  const languages = [{ id: 'c', name: 'C', extensions: ['c'] }];
  const beat = () =>
    server.call('PUT', path, { name: 'simulated', version: manifest.version, jobs: JOBS, languages, holding: [] });
  const { total, tests } = outcome;
  const share = total / PROGRESS_REPORTS;
  async function judge({ data }) {
    const { claim } = await server.post(`${path}/claims`, data);
    const send = (report) => server.post(`${path}/reports`, { ticket: claim.ticket, report });
    for (let from = 0; from < total; from += share)
      await send({ type: 'progress', progress: { total, tests: tests.slice(from, from + share) } });
    await send({ type: 'finish', outcome });
  }
  const connection = new Redis(redis, { maxRetriesPerRequest: null });
  const worker = new Worker((await beat()).queue, judge, { connection, prefix: 'grundy', concurrency: JOBS });
  const beating = setInterval(beat, 2000);
  return async () => {
    clearInterval(beating);
    await worker.close();
    connection.disconnect();
  };
}

export async function simulatedWorkers() {
  const { tests, ...result } = JSON.parse(
    (await grundy(['judge', 'nim', fileWith('nim.c', NIM_IN_C), '--json'])).stdout,
  );
  const outcome = { ...result, total: tests.length, tests: tests.map((test) => ({ ...test, isSample: false })) };
  const submission = { problem: 'nim', contest: 'round', language: 'c', source: NIM_IN_C };
  const data = newData();
  const tokens = await seed(data, USERS);
  const token = await tokenOf(data, 'simulated', '--worker');
  await withRedis((redis, redisPid) =>
    withServer(data, ['--redis', redis, '--jobs', '0'], async (as, serverPid) => {
      const [admin, ...users] = tokens.map(as);
      await admin.post('contests', contestOf(['nim']));
      for (let at = 0; at < SUBMISSIONS; at++) await users[at % USERS].post('submissions', submission);

      const clocks = () => [performance.now(), cpuMsOf(serverPid), cpuMsOf(redisPid)];
      const start = clocks();
      const stops = await Promise.all(
        Array.from({ length: WORKERS }, () => simulatedWorker(redis, as(token), outcome)),
      );
      await untilJudged(admin, 200);
      const [wall, ofServer, ofRedis] = clocks().map((now, index) => (now - start[index]) / SUBMISSIONS);
      await Promise.all(stops.map((stop) => stop()));

      const recorded = (await admin.get('queue')).workers.reduce((sum, { judged }) => sum + judged, 0);
      report('simulated workers, results recorded / submissions', [recorded, SUBMISSIONS, 'results'], atLeast(1));
      console.log(`      ${(1000 / wall).toFixed(0)} results a second, each of ${tests.length} tests`);
      console.log(`      CPU for each: ${ofServer.toFixed(2)} ms of the server, ${ofRedis.toFixed(2)} ms of Redis`);
    }),
  );
}
