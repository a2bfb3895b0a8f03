// Starts a server to benchmark, and makes requests to it.
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { Agent, request } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { finished } from 'node:stream/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import Sqlite from 'libsql';
import { Random } from '../../dist/generators.js';
import { grundy, inScratch } from './measure.js';

export const NIM_IN_C =
  '#include <stdio.h>\nint main() { int n, a, x = 0; for (scanf("%d", &n); n--; x ^= a) scanf("%d", &a); puts(x ? "Yes" : "No"); }';

let sites = 0;
export const newData = () => inScratch(`site-${++sites}`);

export async function tokenOf(data, name, ...flags) {
  return JSON.parse((await grundy(['user', 'add', name, '--data', data, '--json', ...flags])).stdout).token;
}

const START = Date.now() - 3_600_000;

export const contestOf = (problems) => ({
  id: 'round',
  name: 'Round',
  problems,
  start: new Date(START).toISOString(),
  minutes: 600,
});

/** Runs `work` in one transaction. It receives a function that makes an inserter for some columns of a table. */
export function writeRows(data, work) {
  const database = new Sqlite(join(data, 'grundy.db'));
  const adding = (table, columns) => {
    const statement = database.prepare(`INSERT INTO ${table} (${columns}) VALUES (${columns.replaceAll(/\w+/g, '?')})`);
    return (...values) => statement.run(values);
  };
  database.transaction(() => work(adding))();
  database.close();
}

/**
 * Writes an admin and users directly into a new database, and returns their tokens. With `past`, it also adds the
 * contest, with that many judged submissions to all its problems except the last.
 */
export async function seed(data, users, past) {
  const admin = await tokenOf(data, 'admin', '--admin');
  const tokens = Array.from({ length: users }, (_, index) => `user${index}`);
  writeRows(data, (adding) => {
    const addUser = adding('users', 'id, name, name_key, display_name, role');
    const addToken = adding('tokens', 'hash, kind, user_id');
    tokens.forEach((name, index) => {
      addUser(index + 2, name, name, name, 'contestant');
      addToken(createHash('sha256').update(name).digest('hex'), 'api', index + 2);
    });
    if (!past) return;
    const addContest = adding('contests', 'id, name, starts_at, ends_at, unfrozen, rules, problems, entrants');
    addContest('round', 'Round', START, START + 36e6, 0, 'icpc', JSON.stringify(past.problems), 'null');
    adding('programs', 'language, source')('c', '');
    const addSubmission = adding(
      'submissions',
      'user_id, problem, contest, program_id, submitted_at, latest_id, counted_id',
    );
    const addJudging = adding(
      'judgings',
      'lane, priority, turn, user_id, problem, program_id, submission_id, state, verdict',
    );
    const random = new Random(1);
    for (let id = 1; id <= past.submissions; id++) {
      const user = random.int(2, users + 1);
      const problem = past.problems[random.int(0, past.problems.length - 2)];
      addSubmission(user, problem, 'round', 1, START + Math.floor((3e6 * id) / past.submissions), id, id);
      addJudging('contest', 0, 0, user, problem, 1, id, 'done', random.int(0, 2) ? 'WA' : 'AC');
    }
  });
  return [admin, ...tokens];
}

/** Waits for `child` to print a match of `ready`, runs `work` with that match, and then kills `child`. */
export async function whileRunning(child, ready, work) {
  try {
    let said = '';
    while (!ready.test(said)) said += await Promise.race([once(child.stdout, 'data'), child]);
    return await work(ready.exec(said)[0]);
  } finally {
    child.kill();
    await child;
  }
}

/** An API client. It uses node:http, which takes less CPU than fetch. Any status but a success throws. */
function callerOf(url, token, agent) {
  async function open(method, path, body) {
    const headers = { authorization: `Bearer ${token}`, ...(body && { 'content-type': 'application/json' }) };
    const sent = request(url + (path.startsWith('/') ? path : `/api/v1/${path}`), { method, headers, agent });
    const [response] = await once(sent.end(body && JSON.stringify(body)), 'response');
    if (response.statusCode >= 300)
      throw new Error(`${method} ${path}: ${response.statusCode} ${await text(response)}`);
    return response;
  }
  const call = async (...asked) => JSON.parse(await text(await open(...asked)));
  const read = async (path) => finished((await open('GET', path)).resume());
  return { open, call, read, get: (path) => call('GET', path), post: (path, body) => call('POST', path, body) };
}

/** Starts a server. `work` receives a function that makes a client for a token, and the server's process id. */
export function withServer(data, flags, work) {
  const server = grundy(['serve', '--data', data, '--port', '0', '--rate-limit', '0', ...flags]);
  const agent = new Agent({ keepAlive: true });
  return whileRunning(server, /http:\S+(?=\n)/, (url) =>
    work((token) => callerOf(url, token, agent), server.pid).finally(() => agent.destroy()),
  );
}

export async function untilJudged(admin, everyMs = 50) {
  for (;;) {
    const { waiting, judging } = await admin.get('queue');
    if (judging.length === 0 && Object.values(waiting).every((count) => count === 0)) return;
    await sleep(everyMs);
  }
}
