import { readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { expect, test } from 'vitest';
import { loadProblem } from '../../../checker/readers/load.js';
import { isSavedInProblem, saveTest, writeTest } from '../../../checker/stress/save-test.js';
import { fileWith, folderWith } from '../../support/files.js';
import { judged } from '../../support/grundy.js';
import { data, ECHO, icpcPackage, LEGACY, NEW } from '../../support/packages.js';

const TEST = { stem: 'gap', input: '7\n', answer: '8\n', hint: 'no: an off-by-one', description: 'line 3: < for <=' };
const TESTS = data({ 'secret/1': 1 });

test.for([
  ['Grundy folder', () => icpcPackage('grundy: 1', TESTS), 'data/secret', ['gap.yaml']],
  ['plain folder', () => folderWith({ '1.in': '1\n', '1.out': '1\n' }), '', ['gap.yaml']],
  ['2025-09 package', () => icpcPackage(NEW, TESTS), 'data/secret', ['gap.yaml']],
  ['legacy package', () => icpcPackage(LEGACY, TESTS), 'data/secret', ['gap.desc', 'gap.hint']],
] as const)('a %s takes a test with its notes, and a result shows only the hint', async ([, create, place, notes]) => {
  const folder = create();
  expect(saveTest(await loadProblem(folder), TEST)).toEqual({ path: join(folder, place, 'gap.in'), isNew: true });
  const names = readdirSync(join(folder, place)).filter((name) => name.startsWith('gap'));
  expect(names).toEqual(['gap.ans', 'gap.in', ...notes].sort());

  const problem = await loadProblem(folder);
  expect(problem.tests.stored.at(-1)).toMatchObject({ catches: TEST.hint, description: TEST.description });
  expect(saveTest(problem, { ...TEST, stem: 'other' }).isNew).toBe(false);
  const result = await judged(folder, fileWith('echo.c', ECHO));
  expect(result.tests.at(-1)).toMatchObject({ verdict: 'WA', catches: TEST.hint });
  expect(JSON.stringify(result)).not.toContain('line 3');
});

test("a package's own hints are not shown", async () => {
  const folder = icpcPackage(LEGACY, TESTS, { 'data/secret/1.hint': 'Use a segment tree.\n' });
  expect((await loadProblem(folder)).tests.stored[0].catches).toBeUndefined();
});

test('a name that is taken gets a number, and an equal input is written once', () => {
  const folder = folderWith({ 'gap.yaml': 'mine' });
  expect(writeTest(folder, TEST).path).toBe(join(folder, 'gap-2.in'));
  expect(writeTest(folder, { ...TEST, stem: 'new' })).toEqual({ path: join(folder, 'gap-2.in'), isNew: false });
  expect(writeTest(folder, { ...TEST, stem: '../a.b', input: '9\n' }).path).toBe(join(folder, 'a-b.in'));
  expect(readFileSync(join(folder, 'gap.yaml'), 'utf8')).toBe('mine');
});

test('a scored package takes a test only into a group whose greatest score stays the same', async () => {
  const folder = icpcPackage(`${LEGACY}type: scoring`, data({ 'secret/all/1': 1, 'secret/each/1': 2 }), {
    'data/secret/all/testdata.yaml': 'accept_score: 40\ngrader_flags: min',
    'data/secret/each/testdata.yaml': 'accept_score: 60',
  });
  const problem = await loadProblem(folder);
  const groups = [undefined, 'sample', 'secret/each', 'secret/all'];
  expect(groups.filter((group) => isSavedInProblem(problem, group))).toEqual(['secret/all']);
  expect(relative(folder, saveTest(problem, { ...TEST, group: 'secret/all' }).path)).toBe('data/secret/all/gap.in');
  expect(await judged(folder, fileWith('echo.c', ECHO))).toMatchObject({ score: 0, maxScore: 100 });
});
