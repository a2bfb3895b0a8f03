import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { fileWith, folderWith, submissionOf, writeFiles } from '../../support/files.js';
import { grundy, judged } from '../../support/grundy.js';

test('generate writes a plain folder, and replaces nothing unasked', async () => {
  const out = join(folderWith(), 'new', 'tests');
  expect((await grundy(['generate', 'nim', '--out', out])).exitCode).toBe(0);
  const { verdict, tests } = await judged(out, submissionOf('nim', 'accepted/xor.cpp'));
  expect([verdict, 2 * tests.length]).toEqual(['AC', readdirSync(out).length]);
  expect((await grundy(['generate', 'nim', '--out', out])).exitCode).toBe(0);

  writeFiles(out, { 'sample-1.ans': 'mine' });
  expect(await grundy(['generate', 'nim', '--out', out])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('--force'),
  });
  expect(readFileSync(join(out, 'sample-1.ans'), 'utf8')).toBe('mine');
  await grundy(['generate', 'nim', '--out', out, '--force']);
  expect(readFileSync(join(out, 'sample-1.ans'), 'utf8')).toBe('Yes\n');
});

test('list names the bundled problems', async () => {
  expect((await grundy(['list'])).stdout).toMatch(/^nim +Nim +2 s, 256 MiB/m);
  expect((await grundy(['list', '--lang', 'zh'])).stdout).toContain('尼姆游戏');
  expect((await grundy(['list', '--lang', 'zh-CN'])).stderr).toContain('Allowed choices are en, zh');
});

test('show prints the statement with its maths and samples, or the editorial', async () => {
  expect((await grundy(['show', 'nim'])).stdout).toMatch(/1 ≤ n ≤ 10⁵[^]*input +3\n +3 4 5\nanswer +Yes/);
  expect((await grundy(['show', 'nim', '--lang', 'zh'])).stdout).toContain('石子');
  expect((await grundy(['show', 'nim', '--solution'])).stdout).toContain('Proof');
  expect(await grundy(['show', 'nim', '--lang', 'fr'])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('en, zh'),
  });
});

test('doctor shows the layers, the languages and what to install', async () => {
  const config = fileWith(
    'config.yaml',
    'languages:\n  odd: { extensions: odd, run: no-such-program, install: the odd package }',
  );
  const { stdout } = await grundy(['doctor', '--config', config]);
  expect(stdout).toMatch(/yes +Landlock +ABI \d[^]*no +odd .*Install the odd package[^]*yes +c +\//);
});

test('the help fits in 80 columns, and every command has help with examples', async () => {
  const { stdout } = await grundy(['--help']);
  expect(stdout).not.toMatch(/.{81}/);
  const commands = Array.from(stdout.matchAll(/^ {2}(?!help)(\w+) {2}/gm), ([, name]) => name);
  expect(commands).toEqual(expect.arrayContaining(['judge', 'user', 'restore']));
  for (const name of commands) expect((await grundy([name, '--help'])).stdout).toContain(`Examples:\n  grundy ${name}`);
});

test('verify with no problem says at once that it takes the bundled ones', async () => {
  const running = grundy(['verify']);
  const [notice] = await once(running.stderr, 'data');
  running.kill();
  await running;
  expect(String(notice)).toMatch(/all the bundled problems.*grundy verify \./);
});
