import { readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith } from '../../support/files.js';
import { grundy } from '../../support/grundy.js';

test.for([
  ['', 'input.ts reference.ts'],
  ['--check', 'check.ts input.ts reference.ts'],
  ['--interactive', 'input.ts interact.ts'],
  ['--subtasks', 'input.ts reference.ts'],
  ['--subtasks --cpp', 'input.ts reference.cpp'],
  ['--cpp', 'input.ts reference.cpp'],
  ['--check --cpp', 'check.cpp input.ts reference.cpp'],
  ['--interactive --cpp', 'input.ts interact.cpp'],
])('new mine %s passes verify with no warning', async ([flags, code]) => {
  const cwd = folderWith();
  const made = await grundy(['new', 'mine', ...(flags.match(/\S+/g) ?? [])], { cwd });
  expect(made).toMatchObject({ exitCode: 0, stdout: expect.stringContaining('grundy verify ./mine') });
  expect(readdirSync(join(cwd, 'mine')).filter((name) => /\.(ts|cpp)$/.test(name))).toEqual(code.split(' '));
  expect(await grundy(['verify', './mine'], { cwd })).toMatchObject({
    exitCode: 0,
    stdout: expect.stringMatching(/^mine: sound\n[^]* AC [^]* WA /),
  });
});

test.for(['取石子', '1e3', 'null'])('the name %s is also the title', async (name) => {
  const cwd = folderWith();
  await grundy(['new', name], { cwd });
  expect((await grundy(['show', name], { cwd })).stdout).toContain(`${name}  ${name}, 2 s`);
});

test('it leaves alone a folder, a file or a link of that name', async () => {
  const cwd = folderWith({ 'folder/problem.yaml': 'mine', file: 'mine' });
  symlinkSync('nowhere', join(cwd, 'link'));
  for (const name of ['folder', 'file', 'link']) {
    expect(await grundy(['new', name], { cwd })).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining(`./${name} already exists`),
    });
  }
  expect(readdirSync(cwd, { recursive: true }).sort()).toEqual(['file', 'folder', 'folder/problem.yaml', 'link']);
  for (const file of ['file', 'folder/problem.yaml']) expect(readFileSync(join(cwd, file), 'utf8')).toBe('mine');
});

test('a name may be given as a path in the working folder', async () => {
  const cwd = folderWith();
  expect((await grundy(['new', './mine'], { cwd })).stdout).toContain('Made ./mine,');
  expect(readdirSync(cwd)).toEqual(['mine']);
});

test.for([
  ...['', '.', 'a/b', 'two words', 'a"b', 'a\n', 'x'.repeat(300)].map((name) => [[name], "can't name a problem"]),
  [['mine', '--check', '--interactive'], 'cannot be used with'],
] as [string[], string][])('bad words make nothing: %#', async ([words, message]) => {
  const cwd = folderWith();
  expect(await grundy(['new', ...words], { cwd })).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining(message),
  });
  expect(readdirSync(cwd)).toEqual([]);
});
