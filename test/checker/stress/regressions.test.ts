import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { installPath } from '../../../checker/base/install.js';
import { copyOfProblem, folderWith } from '../../support/files.js';
import { grundy } from '../../support/grundy.js';
import { ARRAY, arrayProgram, PRINT_SUM, PRINT_WINNER, stressed } from './programs.js';

const wrong = () => arrayProgram(`if (n == 2 && a[0] > 3) return 1; ${PRINT_WINNER}`);
const contentsOf = (folder: string) => readdirSync(folder).map((name) => readFileSync(join(folder, name), 'utf8'));
const saving = (problem: string, options = {}) => stressed([problem, wrong(), '--runs', '400', '--save'], options);

async function testNames(problem: string, cwd?: string) {
  const { stdout } = await grundy(['judge', problem, arrayProgram(PRINT_WINNER), '--json'], { cwd });
  return JSON.parse(stdout).tests.map(({ name }) => name);
}

test("the user's own problem gets the test once, and nothing is overwritten", async () => {
  const problem = copyOfProblem('nim');
  const secret = join(problem, 'data/secret');
  expect((await saving(problem)).stderr).toMatch(/^Saved as .*data\/secret\/regression-\w+\.in/);
  expect((await saving(problem)).stderr).toMatch(/^Already saved/);
  expect(contentsOf(secret)).toEqual(['Yes\n', '2\n4 0\n']);
  expect(await testNames(problem)).toContainEqual(expect.stringMatching(/^secret\/regression-/));

  writeFileSync(join(secret, readdirSync(secret)[1]), '1\n5\n');
  await saving(problem);
  expect(contentsOf(secret).sort()).toEqual(['1\n5\n', '2\n4 0\n', 'Yes\n', 'Yes\n']);
});

test("a bundled problem's test goes below the working folder, where later runs pick it up", async () => {
  const cwd = folderWith();
  await saving('nim', { cwd });
  expect(contentsOf(join(cwd, 'grundy-regressions/nim'))).toEqual(['Yes\n', '2\n4 0\n']);
  expect(await testNames('nim', cwd)).toContainEqual(expect.stringMatching(/^saved\/regression-/));
  expect(await stressed(['nim', wrong(), '--runs', '1'], { cwd })).toMatchObject({ verdict: 'RTE', runs: 0 });
});

test('nothing is written into the install', async () => {
  const cwd = installPath('problems', 'nim');
  expect((await saving('nim', { cwd })).stderr).toContain("is part of Grundy's install");
  expect(readdirSync(cwd)).not.toContain('grundy-regressions');
});

test('judge saves too, and so does stress with no problem', async () => {
  const cwd = folderWith();
  await grundy(['judge', 'nim', arrayProgram('puts("Yes");'), '--save'], { cwd });
  await stressed([arrayProgram('puts("0");', 'fast.c'), '-r', arrayProgram(PRINT_SUM), '-i', ARRAY, '--save'], { cwd });
  expect(contentsOf(join(cwd, 'grundy-regressions/nim'))).toEqual(['No\n', '1\n0\n']);
  expect(contentsOf(join(cwd, 'grundy-regressions/fast'))).toEqual(['1\n', '1\n1\n']);
});
