import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { installPath } from '../../checker/base/install.js';
import { folderWith } from '../support/files.js';
import { grundy } from '../support/grundy.js';
import { data, ECHO, NEW, zipOf } from '../support/packages.js';
import { numbered, polygonFiles, solutions } from '../support/polygon.js';
import { cSource } from '../support/programs.js';
import { HEADER, printing } from '../support/testlib.js';

const SUBTASKS = {
  'problem.yaml': `${NEW}type: scoring`,
  'statement/problem.en.md': 'Print the number.',
  'submissions/accepted/echo.c': ECHO,
  'data/secret/small/test_group.yaml': 'max_score: 30',
  'data/secret/large/test_group.yaml': 'max_score: 70',
  ...data({ 'sample/1': 7, 'secret/small/1': 1, 'secret/large/1': 5e9 }),
};

const POLYGON = polygonFiles(
  {
    tests: ['sample="true"'],
    assets: solutions({ 'echo.c': 'main' }),
    problem: '<statements><statement language="english" path="statements/problem.tex"/></statements>',
  },
  numbered(7),
  { 'solutions/echo.c': ECHO, 'statements/problem.tex': 'Print the number.' },
);

test("the page's example prints what it shows", async () => {
  const cwd = folderWith({ 'subtasks.zip': await zipOf(SUBTASKS), 'small.c': printing('n') });
  const [, command, shown] = /^\$ grundy (.*)\n([^`]*)/m.exec(
    readFileSync(installPath('docs', 'packages.md'), 'utf8'),
  )!;
  expect((await grundy(command.split(' '), { cwd })).stdout).toContain(shown);
});

test.for([SUBTASKS, POLYGON])('show, generate and stress take a package: %#', async (files) => {
  const cwd = folderWith({
    'p.kpp': await zipOf(files),
    'small.c': printing('n % 5'),
    'testlib.h': HEADER,
    'seed.c': `#include <testlib.h>\n${cSource('printf("%d\\n", atoi(argv[1]) % 1000);')}`,
  });
  const run = (command: string) => grundy(command.split(' '), { cwd });
  expect(await run('show p.kpp')).toMatchObject({ exitCode: 0, stdout: expect.stringContaining('Print the number.') });
  await run('generate p.kpp --out tests');
  expect(readFileSync(join(cwd, 'tests', readdirSync(join(cwd, 'tests')).sort()[0]), 'utf8')).toBe('7\n');
  const { stdout } = await run('stress p.kpp small.c --generator seed.c --seed 1 --runs 50 --no-shrink --json');
  const { input, expected } = JSON.parse(stdout).counterexample;
  expect(expected).toBe(input);
});
