import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadProblem } from '../../../../checker/index.js';
import { type Files, folderWith } from '../../../support/files.js';
import { grundy, judged } from '../../../support/grundy.js';
import { archiveOf, data, LEGACY } from '../../../support/packages.js';
import { numbered, polygonFiles } from '../../../support/polygon.js';
import { echo, echoTests } from '../../../support/programs.js';

const TOLERANT = {
  'problem.yaml': `${LEGACY}validator_flags: float_tolerance 0.1`,
  ...data({ 'secret/1': ['1.05', '1'] }),
};
const below = (folder: string, files: Files) =>
  Object.fromEntries(Object.entries(files).map(([name, content]) => [`${folder}/${name}`, content]));
const testsNamed = (...names: string[]) =>
  Object.fromEntries(names.flatMap((name) => [`${name}.in`, `${name}.out`]).map((file) => [file, '1']));

test('the one package below a folder or in an archive is judged as a package', async () => {
  const files = { 'readme.txt': '', ...below('a/sum', TOLERANT) };
  expect(await judged(folderWith(files), echo())).toMatchObject({ problem: 'sum', verdict: 'AC' });
  expect(await judged(await archiveOf(files), echo())).toMatchObject({ problem: 'packed', verdict: 'AC' });
});

test.for(['data', 'data/secret'])("a package's %s is refused, since it is no plain folder", async (part) => {
  await expect(loadProblem(join(folderWith(TOLERANT), part))).rejects.toThrow('these tests belong to the problem');
});

test('an output validator for Python 2 is not run under Python 3', async () => {
  const validator = { 'output_validators/v.py': '#!/usr/bin/env python2\nexit(42 if 3 / 2 == 1 else 43)' };
  const folder = folderWith({
    'problem.yaml': `${LEGACY}validation: custom`,
    ...data({ 'secret/1': 1 }),
    ...validator,
  });
  await expect(judged(folder, echo())).rejects.toThrow('it is in the language "python2"');
});

test('TypeScript is refused in an archive also when other files lie around its problem', async () => {
  const own = { 'problem.yaml': 'grundy: 1', 'check.ts': '', ...data({ 'secret/1': 1 }) };
  const archive = await archiveOf({ 'readme.txt': '', ...below('sum', own) });
  await expect(loadProblem(archive)).rejects.toThrow('TypeScript in an archive is not supported');
});

test.for<[string, Files]>([
  ['gcd/, sum/', { ...below('sum', TOLERANT), ...below('gcd', polygonFiles({}, numbered(1))) }],
  ['loose tests, sum/', { ...below('sum', TOLERANT), ...echoTests(1) }],
  ['data/gcd/, data/sum/', { 'source/ann/sum.cpp': '', ...testsNamed('data/sum/1', 'data/gcd/1') }],
  ['gcd/, sum/', testsNamed('sum/sum1', 'sum/sum2', 'gcd/gcd1')],
  ['A/, B/', testsNamed('A/1', 'B/1')],
])('several problems are refused and listed: %s', async ([list, files]) => {
  for (const problem of [folderWith(files), await archiveOf(files)])
    await expect(loadProblem(problem)).rejects.toThrow(`it holds 2 problems: ${list}. Give one`);
});

test.for([
  ['sample/sample1', 'secret/secret1'],
  ['subtask1/subtask1_1', 'subtask2/subtask2_1'],
  ['small/small1', 'large/large1'],
  ['line/1', 'star/1'],
  ['1/1', '2/2'],
])('folders such as %s and %s are one problem', async (names) => {
  expect((await loadProblem(folderWith(testsNamed(...names)))).tests.stored).toHaveLength(2);
});

test('a package that lacks its YAML is still a package', async () => {
  const files = { 'problem_statement/problem.tex': '', ...data({ 'secret/1': 1, 'invalid_input/1': 2 }) };
  expect((await loadProblem(folderWith(files))).tests.stored.map(({ name }) => name)).toEqual(['secret/1']);
});

test('a folder with the name of a bundled problem hides it if tests lie anywhere below it', async () => {
  const cwd = folderWith(below(join('nim', 'tests'), echoTests(1)));
  const { stdout } = await grundy(['judge', 'nim', echo(), '--json'], { cwd });
  expect(JSON.parse(stdout)).toMatchObject({ verdict: 'AC', tests: [{ name: 'tests/1' }] });
});
