import { readdirSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { ROUTES } from '../../../../checker/server/api/index.js';
import { LIMITS } from '../../../../checker/server/api/limits.js';
import { zipOf } from '../../../support/packages.js';
import { echoPackage, cProgram, program, useSharedSite, SOURCES } from '../fixtures.js';

const site = useSharedSite();

describe('a submission', () => {
  test("is answered with 201 and its id, and ends with the command line's fields", async () => {
    const { status, json } = await site.ada.call('POST', 'submissions', program('WA'));
    expect([status, json.status, json.verdict]).toEqual([201, 'queued', null]);
    const measures = { cpuMs: expect.any(Number), wallMs: expect.any(Number), memoryKb: expect.any(Number) };
    expect(await site.ada.waitUntilDone(`submissions/${json.id}`)).toMatchObject({
      problem: 'echo',
      language: 'c',
      verdict: 'WA',
      score: null,
      counterexample: null,
      tests: [{ name: 'sample/1', verdict: 'WA', ...measures, expected: 'hello\n', got: 'no\n' }],
    });
    expect(await site.bob.get('submissions?user=ada')).toEqual([]);
  });

  test('is made once for an idempotency key, even at the same time', async () => {
    const send = (client = site.ada, sent = program('CE')) =>
      client.call('POST', 'submissions', sent, { 'Idempotency-Key': 'one' });
    const replies = [...(await Promise.all([send(), send(), send()])), await send()];
    expect(replies.map(({ status, json }) => [status, json.id])).toEqual(Array(4).fill([201, replies[0].json.id]));
    expect((await send(site.ada, program('AC'))).status).toBe(422);
    expect((await send(site.admin)).json.id).toBe(replies[0].json.id + 1);
  });

  test('is judged with a byte order mark and CRLF line endings', async () => {
    const source = `\uFEFF// 你好\n${SOURCES.AC}`.replaceAll('\n', '\r\n');
    expect(await site.ada.submitAndWait(program('AC', { source }))).toMatchObject({ verdict: 'AC', source });
  });

  test.for([
    [{ language: 'cp' }, 400, /no language "cp"/],
    [{ problem: '../echo' }, 404, /no such problem/],
    [{ source: undefined }, 400, /^source: expected string/],
    [{ source: '' }, 400, /^source: /],
    [{ source: 'i\0n\0t\0' }, 400, /UTF-16/],
    [{ source: 'é'.repeat(LIMITS.sourceBytes / 2 + 1) }, 413, /limit of 256 KiB/],
    [{ source: 'x'.repeat(LIMITS.programBodyBytes) }, 413, /limit of 2048 KiB/],
  ] as const)('is refused with its cause (%#)', async ([change, expected, message]) => {
    const { status, json } = await site.ada.call('POST', 'submissions', program('AC', change));
    expect([status, json.message]).toEqual([expected, expect.stringMatching(message)]);
  });
});

test('a run uses the samples or any valid input, and creates no submission', async () => {
  const { bob } = site;
  expect(await bob.runAndWait(program('AC'))).toMatchObject({ verdict: 'AC', tests: [{ name: 'sample/1' }] });
  expect(await bob.runAndWait(program('AC', { input: 'mine\n' }))).toMatchObject({
    verdict: null,
    tests: [{ got: 'mine\n' }],
  });
  const invalid = await bob.runAndWait(program('AC', { problem: 'nim', input: '0\n' }));
  expect(invalid).toMatchObject({ verdict: null, tests: [], message: expect.stringMatching(/\bn\b/) });
  expect(await bob.get('submissions')).toEqual([]);
});

test('malformed or deeply nested JSON gets 400 with a message', async () => {
  for (const body of ['{"problem":', '['.repeat(100_000), `${'['.repeat(100_000)}${']'.repeat(100_000)}`, 'null']) {
    const reply = await site.ada.call('POST', 'submissions', Buffer.from(body), { 'content-type': 'application/json' });
    expect([reply.status, reply.json]).toEqual([400, { message: expect.any(String) }]);
  }
});

test('pages have a strict CSP, and an unknown route or asset is not found', async () => {
  const { stranger } = site.server;
  const page = await stranger.call('GET', '/problems/nim');
  expect(page.headers.get('content-security-policy')).toMatch(/^(?!.*unsafe)default-src 'none'.*script-src 'self';/);
  const script = await stranger.call('GET', /\/assets\/[^"]+\.js/.exec(page.text)![0]);
  expect([script.status, script.headers.get('x-content-type-options')]).toEqual([200, 'nosniff']);
  for (const path of ['nothing', '/assets/nothing.js', '/assets/..%2F..%2Fserver.cjs'])
    expect((await stranger.call('GET', path)).status).toBeOneOf([403, 404]);
});

test('OpenAPI describes every route, from its schemas', async () => {
  const { openapi, paths } = await site.server.stranger.get('openapi.json');
  const described = Object.entries(paths).flatMap(([path, methods]) =>
    Object.keys(methods!).map(
      (method) => `${method.toUpperCase()} ${path.replaceAll(/\{(\w+)\}/g, ':$1').replace('{*}', '*')}`,
    ),
  );
  expect([openapi, described.sort()]).toEqual(['3.1.0', Object.keys(ROUTES).sort()]);
  const { requestBody, responses } = paths['/api/v1/submissions'].post;
  expect(requestBody.content['application/json'].schema.required).toEqual(['problem', 'language', 'source']);
  expect(responses[201].content['application/json'].schema.properties.status.enum).toEqual([
    'queued',
    'judging',
    'done',
  ]);
  expect(Object.keys(paths['/api/v1/problems/{problem}'].put.requestBody.content)).toEqual(['application/zip']);
});

describe('an upload', () => {
  const upload = async (id: string, files: Record<string, string> | Buffer) =>
    site.admin.call('PUT', `problems/${id}`, Buffer.isBuffer(files) ? files : await zipOf(files));
  const verdictOn = async (problem: string, kind: 'AC' | 'WA') =>
    (await site.admin.submitAndWait(program(kind, { problem }))).verdict;

  test('of an ICPC package is closed until it is opened, gets a time limit, and can be replaced', async () => {
    const files = echoPackage({ 'submissions/accepted/copy.c': SOURCES.AC }, '');
    const wrapped = Object.fromEntries(Object.entries(files).map(([name, text]) => [`echo/${name}`, text]));
    expect((await upload('icpc', wrapped)).json).toMatchObject({
      names: { en: 'Echo' },
      practice: false,
      timeLimitPending: true,
      replaced: false,
    });
    expect((await site.ada.call('GET', 'problems/icpc')).status).toBe(404);
    await site.admin.send('PATCH', 'problems/icpc', { practice: true });
    expect((await site.ada.get('problems/icpc')).samples).toMatchObject([{ input: 'hello\n', answer: 'hello\n' }]);

    await verdictOn('icpc', 'AC');
    expect((await site.ada.get('problems/icpc')).timeLimit).toBe(1);
    const changed = echoPackage({ 'data/sample/1.ans': 'other\n' });
    expect((await upload('icpc?replace=false', changed)).status).toBe(409);
    expect((await upload('icpc', changed)).json).toMatchObject({ replaced: true, submissions: 1, practice: true });
    expect((await upload('icpc', Buffer.from('broken'))).status).toBe(400);
    expect(await verdictOn('icpc', 'AC')).toBe('WA');
  });

  test('of a Polygon package is judged by its checker', async () => {
    const { json } = await upload('polygon', {
      'problem.xml': `<problem><names><name language="chinese" value="回声"/></names>
        <judging><testset name="tests"><time-limit>30000</time-limit><memory-limit>268435456</memory-limit>
          <test-count>1</test-count><input-path-pattern>tests/%02d</input-path-pattern>
          <answer-path-pattern>tests/%02d.a</answer-path-pattern><tests><test method="manual" sample="true"/></tests>
        </testset></judging><assets><checker type="testlib"><source path="check.c"/></checker></assets></problem>`,
      'check.c': '#include <stdio.h>\nint main(int n, char **words) { return getc(fopen(words[2], "r")) != \'h\'; }',
      'tests/01': 'hello\n',
      'tests/01.a': 'hi\n',
    });
    expect(json).toMatchObject({ names: { zh: '回声' }, timeLimit: 30 });
    expect([await verdictOn('polygon', 'AC'), await verdictOn('polygon', 'WA')]).toEqual(['AC', 'WA']);
  });

  test('of a Hydro problem is scored by its subtasks, and publishes none of its tests', async () => {
    const { json } = await upload('hydro', {
      '7/problem.yaml': 'pid: P7\ntitle: 回声',
      '7/problem_zh.md': '输出输入。',
      '7/testdata/config.yaml': 'time: 30s\nsubtasks: [{id: 1, score: 40}, {id: 2, score: 60}]',
      '7/testdata/sample1_1.in': 'hello\n',
      '7/testdata/sample1_1.out': 'hello\n',
      '7/testdata/2_1.in': 'hello\n',
      '7/testdata/2_1.out': 'other\n',
    });
    expect(json).toMatchObject({ names: { zh: '回声' }, timeLimit: 30 });
    expect((await site.admin.get('problems/hydro')).samples).toEqual([]);
    expect(await site.admin.submitAndWait(program('AC', { problem: 'hydro' }))).toMatchObject({
      verdict: 'WA',
      score: 40,
    });
  });

  test('whose check is broken gives a JE, which is flagged to the admin and explained to nobody else', async () => {
    await upload('faulty', echoPackage({ 'output_validator/check.c': cProgram('return 7;') }));
    await site.admin.send('PATCH', 'problems/faulty', { practice: true });
    const { id, verdict, message } = await site.ada.submitAndWait(program('AC', { problem: 'faulty' }));
    expect([verdict, message]).toEqual(['JE', expect.stringContaining('the organisers have been told')]);
    expect((await site.admin.get('queue')).judgeErrors).toBe(1);
    expect(await site.admin.get('submissions?verdict=JE')).toMatchObject([{ id }]);
    expect((await site.admin.get(`submissions/${id}`)).message).toMatch(/\b7\b/);
  });

  test.for([
    ['new', Buffer.from('no zip'), 400, /^new\.zip: cannot unpack it/],
    ['new', { 'problem.yaml': 'limits: [' }, 400, /^new\.zip\/problem\.yaml:1: /],
    [
      'new',
      { 'problem.yaml': 'grundy: 1\nname: A\n', 'reference.ts': '', 'data/sample/1.in': '' },
      400,
      /TypeScript in an archive/,
    ],
    [
      'new',
      echoPackage({ 'statement/problem.zh.md': Buffer.from([0xb4, 0xba]) }),
      400,
      /^new\.zip\/statement\/problem\.zh\.md: .*not UTF-8/,
    ],
    [
      'new',
      { 'problem.yaml': echoPackage()['problem.yaml'], 'data/sample/1.in': '', 'data/sample/1.ans': '' },
      400,
      /^new\.zip.*secret/,
    ],
    ['new', echoPackage({}, ''), 400, /^new\.zip: it gives no time limit/],
    ['nim', echoPackage(), 409, /a problem on the server's disk/],
    ['No%20id', echoPackage(), 400, /lower-case letters/],
  ] as const)('is refused with its cause, and leaves nothing (%#)', async ([id, files, expected, message]) => {
    const { status, json } = await upload(id, files);
    expect([status, json.message]).toEqual([expected, expect.stringMatching(message)]);
    expect((await site.admin.call('GET', 'problems/new')).status).toBe(404);
    expect(readdirSync(join(site.server.data, 'uploads'))).toEqual([]);
  });

  test.for([
    ['has a Content-Length', 'PUT', 'problems/huge', { 'content-length': LIMITS.packageBytes + 1 }],
    ['comes in chunks', 'POST', 'user-imports', {}],
  ] as const)('that is too large, and %s, gets 413 before its end', async ([, method, path, length]) => {
    const headers = { authorization: `Bearer ${site.admin.token}`, ...length };
    const status = await new Promise((resolve, reject) => {
      const sent = request(`${site.server.url}/api/v1/${path}`, { method, headers }, ({ statusCode }) => {
        resolve(statusCode);
        sent.destroy();
      });
      sent.on('error', reject).write(Buffer.alloc(LIMITS.csvBytes + 1));
    });
    expect(status).toBe(413);
  });
});
