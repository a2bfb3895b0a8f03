import { randomUUID } from 'node:crypto';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { ROUTES } from '../../../../checker/server/api/index.js';
import { cacheWithSupervisor } from '../../../support/files.js';
import { zipOf } from '../../../support/packages.js';

import { type Client, type Server, startServer } from '../../../support/server.js';
import {
  joinAsFakeWorker,
  echoPackage,
  HEARTBEAT,
  cProgram,
  startCluster,
  plan,
  problemsFolder,
  program,
  SECRET,
  submit,
} from '../fixtures.js';

/** The statuses for an anonymous caller, the resource's owner, another contestant, an admin and a worker. */
const anyone = (ok = 200) => [ok, ok, ok, ok, 403];
const people = (ok = 200) => [401, ok, ok, ok, 403];
const admins = (ok = 200) => [401, 403, 403, ok, 403];
const workers = (ok = 200) => [401, 403, 403, 403, ok];

const SVG = '<svg xmlns="http://www.w3.org/2000/svg"/>';
const IMAGE = { problem: 'made', query: 'name=a.svg' };
const PASSWORD = 'long enough';
const file = (text: string) => Buffer.from(text);
const named = (name: string) => ({ name: `new-${name}`, password: PASSWORD });

/** A route's body may depend on the caller. The rows run in this order. */
const TABLE: Record<string, [statuses: number[], body?: unknown, params?: object]> = {
  'GET /healthz': [anyone()],
  'GET /metrics': [admins()],
  'GET /api/v1/openapi.json': [anyone()],
  'GET /api/v1/events': [anyone()],

  'GET /api/v1/languages': [anyone()],
  'GET /api/v1/problems': [anyone()],
  'GET /api/v1/problems/:problem': [anyone()],
  'GET /api/v1/problems/:problem/editorial': [[403, 403, 403, 200, 403]],
  'GET /api/v1/problems/:problem/files/:part/:language/*': [[403, 403, 403, 200, 403]],
  'GET /api/v1/problems/:problem/attachments/*': [anyone(), undefined, { '*': 'notes.txt' }],
  'GET /api/v1/problems/:problem/samples/:number/:side': [anyone(), undefined, { number: 1, side: 'input' }],
  'PUT /api/v1/problems/:problem': [admins(), () => zipOf(echoPackage()), { problem: 'sent' }],
  'PATCH /api/v1/problems/:problem': [admins(), { practice: true }],

  'GET /api/v1/problems/:problem/test-file': [
    [403, 403, 403, 200, 403],
    undefined,
    { query: `test=secret/${SECRET}&part=input` },
  ],
  'DELETE /api/v1/problems/:problem': [admins(409)],
  'POST /api/v1/problems': [admins(201), { id: 'made', title: 'Made' }],
  'GET /api/v1/problems/:problem/settings': [admins()],
  'PUT /api/v1/problems/:problem/tests': [admins(), () => zipOf({ '1.in': '1', '1.out': '1' }), { problem: 'made' }],
  'PUT /api/v1/problems/:problem/image': [admins(204), file(SVG), IMAGE],
  'GET /api/v1/problems/:problem/image': [admins(), undefined, IMAGE],
  'DELETE /api/v1/problems/:problem/image': [admins(204), undefined, IMAGE],
  'DELETE /api/v1/problems/:problem/added-test': [admins(404), undefined, { query: 'name=added/1' }],
  'POST /api/v1/problems/:problem/verification': [admins(), undefined, { problem: 'made' }],

  'POST /api/v1/submissions': [[401, 201, 403, 201, 403], program('AC', { contest: 'round' })],
  'GET /api/v1/submissions': [people()],
  'GET /api/v1/submissions/:id': [[401, 200, 404, 200, 403]],
  'GET /api/v1/submissions/:id/judgings/:judging': [admins()],
  'POST /api/v1/runs': [people(201), program('AC')],
  'GET /api/v1/runs/:id': [[401, 200, 404, 404, 403], undefined, { id: 2 }],

  'GET /api/v1/contests': [anyone()],
  'POST /api/v1/contests': [admins(201), plan('second', { problems: ['nim'] })],
  'POST /api/v1/contest-imports': [admins(201), file(JSON.stringify(plan('third', { problems: ['nim'] })))],
  'GET /api/v1/contests/:contest': [anyone()],
  'PUT /api/v1/contests/:contest': [admins(), plan('second'), { contest: 'second' }],
  'PATCH /api/v1/contests/:contest': [admins(), { name: 'Second' }, { contest: 'second' }],
  'PUT /api/v1/contests/:contest/disqualified/:name': [admins(), { disqualified: true }, { contest: 'second' }],
  'DELETE /api/v1/contests/:contest': [admins(204), undefined, { contest: 'second' }],
  'PUT /api/v1/contests/:contest/frozen': [admins(), { frozen: true }],
  'GET /api/v1/contests/:contest/scoreboard': [[401, 200, 403, 200, 403]],
  'GET /api/v1/contests/:contest/results.json': [admins()],
  'GET /api/v1/contests/:contest/results.csv': [admins()],
  'GET /api/v1/contests/:contest/clarifications': [people()],
  'POST /api/v1/contests/:contest/clarifications': [[401, 201, 403, 201, 403], { text: 'Why?' }],
  'PUT /api/v1/contests/:contest/clarifications/:id/answer': [admins(), { text: 'Because.' }],
  'POST /api/v1/contests/:contest/announcements': [admins(201), { text: 'Lunch.' }],

  'GET /api/v1/unread-clarifications': [people()],
  'POST /api/v1/clarification-reads': [people(204), { clarifications: [{ id: 1, answeredAt: null }] }],
  'POST /api/v1/contests/:contest/virtual-participation': [[401, 403, 403, 403, 403]],
  'PUT /api/v1/contests/:contest/stress-search': [admins(409), {}],
  'GET /api/v1/contests/:contest/stress-search': [admins()],
  'DELETE /api/v1/contests/:contest/stress-search': [admins(204)],
  'GET /api/v1/contests/:contest/stress-search/:id/input': [admins(404)],
  'POST /api/v1/contests/:contest/stress-search/tests': [admins(404), { counterexamples: [{ id: 1 }] }],
  'GET /api/v1/contests/:contest/sources.zip': [admins()],
  'GET /api/v1/contests/:contest/similar-pairs': [admins()],
  'GET /api/v1/contests/:contest/event-feed.ndjson': [admins()],

  'POST /api/v1/groups': [admins(201), { name: '3B' }],
  'GET /api/v1/groups': [admins()],
  'PATCH /api/v1/groups/:group': [admins(), { add: ['ada'] }],
  'GET /api/v1/groups/:group/gradebook': [admins()],
  'GET /api/v1/groups/:group/gradebook.csv': [admins()],
  'DELETE /api/v1/groups/:group': [admins(204)],

  'GET /api/v1/queue': [admins()],
  'POST /api/v1/rejudges': [admins(201), { submission: 1 }],
  'GET /api/v1/rejudges': [admins()],
  'GET /api/v1/rejudges/:id': [admins()],

  'PUT /api/v1/workers/:worker': [workers(), { ...HEARTBEAT, holding: [] }],
  'POST /api/v1/workers/:worker/claims': [workers(), { judging: 1 }],
  'POST /api/v1/workers/:worker/reports': [
    workers(),
    { ticket: { judging: 1, attempt: 1 }, report: { type: 'release' } },
  ],
  'GET /api/v1/bundles/:hash': [workers()],
  'DELETE /api/v1/workers/:worker': [workers(204)],

  'GET /api/v1/users': [admins()],
  'POST /api/v1/users': [admins(201), { name: 'cy', password: PASSWORD }],
  'POST /api/v1/user-imports': [admins(201), file('name\ndee\n')],
  'POST /api/v1/password-issues': [admins(201), { names: ['dee'] }],
  'PATCH /api/v1/users/:name': [admins(), { displayName: 'Ada' }],
  'POST /api/v1/users/:name/reset-link': [admins(201)],
  'PUT /api/v1/settings': [admins(), { registration: true }],

  'GET /api/v1/session': [anyone()],
  'POST /api/v1/session': [anyone(), { name: 'cy', password: PASSWORD }],
  'DELETE /api/v1/session': [people(204)],
  'POST /api/v1/setup': [anyone(403), ({ name }) => ({ ...named(name), token: 'guess' })],
  'POST /api/v1/password-resets': [anyone(403), { token: 'guess', password: PASSWORD }],
  'POST /api/v1/registrations': [anyone(201), ({ name }) => named(name)],
  'PUT /api/v1/account/password': [people(), ({ password }) => ({ current: password, password: PASSWORD })],
  'POST /api/v1/account/token': [people(201)],
};

test('the table has every route', () => {
  expect(Object.keys(TABLE).sort()).toEqual(Object.keys(ROUTES).sort());
});

test('each route gives each role the right status during a contest', async (context) => {
  const { server, admin, ada, bob, workerAccount } = await startCluster(context);
  await admin.post('contests', plan('round', { entrants: ['ada'] }));
  await submit(ada, 'AC', { contest: 'round' });
  await ada.post('runs', program('AC'));
  const { bundle } = await (await joinAsFakeWorker(workerAccount)).claim(1);
  const usual = {
    problem: 'echo',
    part: 'solution',
    language: 'en',
    '*': 'figure.png',
    contest: 'round',
    id: 1,
    judging: 1,
    name: 'ada',
    group: '3B',
    query: '',
    worker: randomUUID(),
    hash: bundle.hash,
  };

  for (const [route, [expected, body, params]] of Object.entries(TABLE)) {
    const [method, pattern] = route.split(' ');
    const values = { ...usual, ...params };
    const path = `${pattern.replaceAll(/:(\w+)|\*/g, (star, key = star) => values[key])}?${values.query}`;
    const statuses = [];
    for (const caller of [{ ...server.stranger, name: 'stranger' }, ada, bob, admin, workerAccount]) {
      const response = await caller.open(method, path, typeof body === 'function' ? await body(caller) : body);
      await response.body?.cancel();
      statuses.push(response.status);
    }
    expect.soft(statuses, route).toEqual(expected);
  }
});

describe('visibility of problems and scoreboards', () => {
  const IDS = ['unopened', 'practice', 'upcoming', 'running', 'hidden', 'ended'];
  const problems = problemsFolder(Object.fromEntries(IDS.map((id) => [id, echoPackage()])));
  const cache = cacheWithSupervisor();
  let server: Server;
  let admin: Client;
  let entrant: Client;
  let callers: Client[];

  beforeAll(async () => {
    server = await startServer({ flags: ['--problems', problems], env: { GRUNDY_CACHE: cache } });
    const others = await Promise.all(['entrant', 'removed', 'barred', 'outsider'].map((name) => server.user(name)));
    admin = await server.user('admin', '--admin');
    [entrant] = others;
    callers = [server.stranger, ...others, admin];
    for (const id of ['practice', 'upcoming', 'running'])
      await admin.send('PATCH', `problems/${id}`, { practice: true });
    for (const [id, more] of Object.entries({
      upcoming: { startsIn: 60, problems: ['upcoming'] },
      running: { problems: ['running', 'hidden'] },
      ended: { startsIn: -200, problems: ['ended'], public: true },
    })) {
      await admin.post('contests', plan(id, { entrants: ['entrant', 'removed', 'barred'], ...more }));
      await admin.send('PATCH', `contests/${id}`, { entrants: ['entrant', 'barred'] });
      await admin.send('PUT', `contests/${id}/disqualified/barred`, { disqualified: true });
    }
  });
  afterAll(async () => void (await server.stop()));

  /** The statuses for an anonymous caller, an entrant, a removed one, a disqualified one, an outsider and an admin. */
  const only = (stranger: number, own: number, other: number, adminStream = 200) => [
    stranger,
    own,
    other,
    other,
    other,
    adminStream,
  ];
  const sent = (problem: string, contest?: string) => program('CE', { problem, contest });

  test.for([
    ['GET problems/unopened', only(404, 404, 404)],
    ['GET problems/unopened/editorial', only(404, 404, 404)],
    ['GET problems/unopened/files/solution/en/figure.png', only(404, 404, 404)],
    ['POST submissions', only(401, 404, 404, 201), sent('unopened')],
    ['POST runs', only(401, 404, 404, 201), sent('unopened')],
    ['GET problems/practice/editorial', only(200, 200, 200)],
    ['POST submissions', only(401, 201, 201, 201), sent('practice')],
    ['GET problems/upcoming', only(404, 404, 404)],
    ['GET problems/upcoming/attachments/notes.txt', only(404, 404, 404)],
    ['GET problems/upcoming/samples/1/input', only(404, 404, 404)],
    ['GET problems/hidden/attachments/notes.txt', only(404, 200, 404)],
    ['GET problems/hidden/test-file?test=sample/1&part=answer', only(404, 200, 404)],
    [`GET problems/hidden/test-file?test=secret/${SECRET}&part=answer`, only(404, 403, 404)],
    ['POST submissions', only(401, 404, 404, 201), sent('upcoming')],
    ['GET problems/running', only(200, 200, 200)],
    ['GET problems/running/editorial', only(403, 403, 403)],
    ['POST submissions', only(401, 409, 409, 201), sent('running')],
    ['POST submissions', only(401, 201, 403, 201), sent('running', 'running')],
    ['POST submissions', only(401, 409, 403, 404), sent('running', 'ended')],
    ['GET problems/hidden', only(404, 200, 404)],
    ['POST submissions', only(401, 409, 404, 201), sent('hidden')],
    ['GET problems/ended/editorial', only(404, 200, 404)],
    ['GET contests/upcoming/scoreboard', only(401, 200, 403)],
    ['GET contests/running/scoreboard?view=public', only(401, 200, 403)],
    ['GET contests/ended/scoreboard', only(200, 200, 200)],
  ] as const)('%s gets %j (%#)', async ([request, expected, body]) => {
    const [method, path] = request.split(' ');
    const replies = await Promise.all(callers.map((caller) => caller.call(method, path, body)));
    expect(replies.map(({ status }) => status)).toEqual(expected);
  });

  test('scoreboard events go only to those who may see it', async () => {
    const streams = await Promise.all(callers.map((caller) => caller.listen('?contest=running')));
    // Each stream is served once a round, so all have been served by the admin's second event.
    for (const count of [1, 2]) {
      await submit(entrant, 'WA', { problem: 'hidden', contest: 'running' });
      await streams.at(-1)!.until('scoreboard', count);
    }
    await streams[1].until('scoreboard');
    expect(streams.map((stream) => stream.of('scoreboard').length > 0)).toEqual([
      false,
      true,
      false,
      false,
      false,
      true,
    ]);
  });

  test('a submission cannot open, list or stat the files of the server', async () => {
    const below = (folder: string) =>
      readdirSync(folder, { recursive: true }).map((name) => join(folder, String(name)));
    const answers = [problems, join(cache, 'packages')]
      .flatMap(below)
      .filter((path) => path.endsWith(`upcoming/data/secret/${SECRET}.ans`));
    const copy = below(server.data).find((path) => path.endsWith('upcoming.zip'))!;
    const paths = [problems, server.data, join(server.data, 'grundy.db'), join(cache, 'packages'), copy, ...answers];
    const calls = [
      'stat(path, &status)',
      'lstat(path, &status)',
      'open(path, O_RDONLY)',
      'open(path, O_RDONLY | O_DIRECTORY)',
      'fstat(open(path, O_PATH), &status)',
    ];
    const tries = calls.map((call) => `if (${call} >= 0) printf("%s: ${call}\\n", path);`).join('');
    const body = `char path[4096]; struct stat status; int count = 0; for (; scanf(" %[^\\n]", path) == 1; count++) { ${tries} } printf("%d tried", count);`;
    const source = `#define _GNU_SOURCE\n#include <fcntl.h>\n#include <sys/stat.h>\n${cProgram(body)}`;
    const { tests } = await entrant.runAndWait(program('AC', { problem: 'running', source, input: paths.join('\n') }));
    expect(tests[0].got).toBe('7 tried');
  });
});
