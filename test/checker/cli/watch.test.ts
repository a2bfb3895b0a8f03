import { renameSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith, writeFiles } from '../../support/files.js';
import { grundy, jsonLines, started } from '../../support/grundy.js';
import { echoTests } from '../../support/programs.js';

const WATCH = ['judge', 'tests', 'a.py', '--watch', '--json', '--no-shrink'];
const folderOf = (files: Record<string, string>) => {
  const cwd = folderWith(files);
  writeFiles(join(cwd, 'tests'), echoTests(1, 2, 3));
  return cwd;
};
const rounds = (count: number) => new RegExp(`(Watching[^]*){${count}}`);
const summaryOf = (stdout: string) =>
  jsonLines(stdout.trim()).map(({ verdict, tests }) => `${verdict} ${tests.map(({ name }) => name).join('')}`.trim());

test('saves of every kind judge again, the last failure first', async (context) => {
  const cwd = folderOf({ 'a.py': 'print(min(2, int(input())))', 'lib.py': 'answer = input' });
  const { said, until, interrupt } = started(context, WATCH, { cwd });
  const saves = [
    () => writeFiles(cwd, { 'a.py': 'print(' }),
    () => renameSync(join(writeFiles(cwd, { '.new': 'import lib; print(lib.answer())' }), '.new'), join(cwd, 'a.py')),
    () => writeFiles(cwd, { 'lib.py': 'answer = int' }),
    () => writeFiles(cwd, { 'a.py': null }),
    () => writeFiles(cwd, { 'a.py': 'print(input())' }),
    () => writeFiles(cwd, { 'tests/2.ans': '0' }),
  ];
  for (const [at, save] of saves.entries()) {
    await until('stderr', rounds(at + 1));
    save();
  }
  await until('stderr', rounds(saves.length + 1));
  expect(await interrupt()).toBe(130);
  expect(summaryOf(said.stdout)).toEqual(['WA 123', 'CE', 'AC 312', 'WA 1', 'AC 123', 'WA 12']);
  expect(said.stderr).toContain('a.py: no such file');
});

test('a save ends the run that it outdates', async (context) => {
  const cwd = folderOf({ 'a.py': 'print(0)' });
  const { said, until } = started(context, [...WATCH, '--time-limit', '600'], { cwd });
  await until('stderr', rounds(1));
  writeFiles(cwd, { 'a.py': 'import time; time.sleep(200)' });
  await until('stderr', /judging again/);
  await new Promise((resolve) => setTimeout(resolve, 500));
  writeFiles(cwd, { 'a.py': 'print(input())' });
  await until('stdout', /"verdict":"AC"/);
  expect(summaryOf(said.stdout)).toEqual(['WA 1', 'AC 123']);
});

test('bad usage ends it at once', async () => {
  expect((await grundy(WATCH, { cwd: folderOf({}) })).exitCode).toBe(2);
});
