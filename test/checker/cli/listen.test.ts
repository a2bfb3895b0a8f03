import { readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { expect, test, type TestContext } from 'vitest';
import { loadProblem } from '../../../checker/index.js';
import { fileWith, folderWith, writeFiles } from '../../support/files.js';
import { grundy, judged, started } from '../../support/grundy.js';

const TASK = {
  ...{ name: 'A. Twice: 两倍', group: 'Judge - Round 1', url: 'https://example.com/1/A', interactive: false },
  ...{ memoryLimit: 128, timeLimit: 1500, testType: 'single', input: { type: 'stdin' }, output: { type: 'stdout' } },
  tests: [1, 2].map((n) => ({ input: `${n}\n`, output: `${2 * n}\n` })),
  languages: { java: { mainClass: 'Main', taskClass: 'ATwice' } },
  batch: { id: '00000000-0000-4000-8000-000000000000', size: 1 },
};

async function listener(context: TestContext) {
  const out = join(folderWith(), 'out');
  const command = started(context, ['listen', '--port', '0', '--out', out]);
  await command.until('stderr', /:\d+\./);
  const port = /:(\d+)\./.exec(command.said.stderr)![1];
  const usual = { host: `localhost:${port}`, origin: 'chrome-extension://abc', 'content-type': 'application/json' };
  const post = (changes: object | string = {}, headers = {}, method = 'POST') =>
    new Promise((resolve, reject) =>
      request({ host: '127.0.0.1', port, method, headers: { ...usual, ...headers } }, (response) =>
        resolve(response.resume().statusCode),
      )
        .on('error', reject)
        .end(typeof changes === 'string' ? changes : JSON.stringify({ ...TASK, ...changes })),
    );
  return { ...command, out, port, post };
}

test('a problem becomes a folder that judge reads, with its limits and files', async (context) => {
  const { out, post, interrupt } = await listener(context);
  expect(await post()).toBe(200);
  const folder = join(out, 'a-twice-两倍');
  expect(await loadProblem(folder)).toMatchObject({
    names: { en: TASK.name },
    limits: { timeSeconds: 1.5, memoryMib: 128 },
  });
  const { verdict, tests } = await judged(folder, fileWith('a.py', 'print(2 * int(input()))'), { samples: true });
  expect([verdict, tests.length]).toEqual(['AC', 2]);

  const files = { name: 'B', output: { type: 'file', fileName: 'b.txt' }, timeLimit: null, memoryLimit: 1e9 };
  await post(files, { origin: 'moz-extension://abc' });
  expect(await loadProblem(join(out, 'b'))).toMatchObject({
    io: { kind: 'files', input: undefined, output: 'b.txt' },
    limits: { timeSeconds: 2, memoryMib: 65_536 },
  });
  expect(await interrupt()).toBe(130);
});

test('no name leaves the folder, and nothing is overwritten', async (context) => {
  const { out, post, said, until } = await listener(context);
  const elsewhere = folderWith();
  symlinkSync(elsewhere, join(writeFiles(out, { 'mine/problem.yaml': 'mine' }), 'link'));
  for (const name of ['../up', '..', 'mine', 'mine', 'link', `\x1b[2J${'x'.repeat(999)}`])
    expect(await post({ name })).toBe(200);
  await post({ name: 'file', input: { type: 'file', fileName: '../x' } });
  await until('stdout', /mine: already there[^]*judged on stdin and stdout/);
  expect(readdirSync(out).sort()).toEqual([
    `2j${'x'.repeat(58)}`,
    'file',
    'link',
    'link-2',
    'mine',
    'mine-2',
    'problem',
    'up',
  ]);
  expect([readFileSync(join(out, 'mine/problem.yaml'), 'utf8'), readdirSync(elsewhere)]).toEqual(['mine', []]);
  expect(said.stdout).not.toContain('\x1b');
});

test("an interactive problem's samples are not taken for tests", async (context) => {
  const { out, post } = await listener(context);
  await post({ name: 'a', interactive: true });
  await expect(loadProblem(join(out, 'a'))).rejects.toThrow(/no tests/);
});

test('a web page and a broken payload are refused, and it goes on listening', async (context) => {
  const { out, port, post } = await listener(context);
  expect([
    await post({}, { origin: 'https://example.com' }),
    await post({}, { origin: 'null' }),
    await post({}, { host: `example.com:${port}` }),
    await post('', {}, 'OPTIONS'),
    await post({}, { 'content-type': 'text/plain' }),
    await post('', { 'content-length': 2 ** 30 }),
    await post('{'),
    await post({ tests: [{ input: 1 }] }),
  ]).toEqual([403, 403, 403, 405, 415, 413, 400, 400]);
  expect(readdirSync(out)).toEqual([]);
  expect(await post()).toBe(200);
  expect(await grundy(['listen', '--port', port, '--out', out])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('in use'),
  });
});
