import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadProblem } from '../../../checker/index.js';
import { type Files, fileWith, folderWith } from '../../support/files.js';
import { judged } from '../../support/grundy.js';
import { dataFiles, lemonTask, testCase } from '../../support/lemon.js';
import { cProgram, cSource, echo } from '../../support/programs.js';

const contestWith = (tasks: object[], files: Files) => folderWith({ 'day.cdf': JSON.stringify({ tasks }), ...files });
const scoresOf = ({ groups }) => groups.map(({ score }) => score);
const ONE = [testCase(10, ['a/1'])];

test('a test case scores as its worst test, and nothing if one that it depends on fails', async () => {
  const cases = [
    testCase(10, ['a/1']),
    testCase(20, ['a/1', 'a/2']),
    testCase(30, ['a/3', 2]),
    testCase(40, ['a/3', 1]),
  ];
  const folder = contestWith([lemonTask('a', cases)], dataFiles({ 'a/1': ['1'], 'a/2': ['2', 'x'], 'a/3': ['3'] }));
  const result = await judged(folder, echo());
  expect(result).toMatchObject({ problem: 'a', score: 50, maxScore: 100, tests: { length: 3 } });
  expect(scoresOf(result)).toEqual([10, 0, 0, 40]);
});

test('a file in two test cases is run under the limits of each', async () => {
  const cases = [testCase(1, ['a/1'], { memoryLimit: 8 }), testCase(2, ['a/1'])];
  const greedy = cProgram(
    'static volatile char a[32 << 20]; for (int i = 0; i < sizeof a; i += 999) a[i] = 1; puts("1");',
  );
  const { tests } = await judged(contestWith([lemonTask('a', cases)], dataFiles({ 'a/1': ['1'] })), greedy);
  expect(tests.map(({ verdict }) => verdict)).toEqual(['MLE', 'AC']);
});

test.for([
  [{ comparisonMode: 0 }, 'AC WA WA WA WA'],
  [{ comparisonMode: 1 }, 'AC AC WA WA WA'],
  [{ comparisonMode: 3, realPrecision: 2 }, 'AC AC AC AC WA'],
] as const)('the comparison of %j', async ([mode, verdicts]) => {
  const outputs = ['1 2\r\n', '1 2 \n', '1\n2\n', '1 2.005\n', '1 2.05\n'];
  const files = dataFiles(Object.fromEntries(outputs.map((output, at) => [`a/${at}`, [output, '1 2\n']])));
  const cases = outputs.map((_, at) => testCase(1, [`a/${at}`]));
  const { tests } = await judged(contestWith([lemonTask('a', cases, mode)], files), echo());
  expect(tests.map(({ verdict }) => verdict).join(' ')).toBe(verdicts);
});

test("a checker's source stands in for its Windows build, and a partial score caps what depends on it", async () => {
  const checker = `#include <stdio.h>\n#include <stdlib.h>\nint main(int n, char **v) {
    int share; fscanf(fopen(v[2], "r"), "%d", &share); fprintf(fopen(v[5], "w"), "%d", atoi(v[4]) * share / 100); }`;
  const cases = [testCase(10, ['a/1']), testCase(30, ['a/2', 1]), testCase(60, ['a/2'])];
  const task = lemonTask('a', cases, { comparisonMode: 4, specialJudge: 'a/chk.exe' });
  const files = { ...dataFiles({ 'a/1': ['50'], 'a/2': ['100'] }), 'data/a/chk.exe': 'MZ', 'data/a/chk.c': checker };
  expect(scoresOf(await judged(contestWith([task], files), echo()))).toEqual([5, 15, 60]);
});

test("a task's own folder is judged by the contest file: with its files, its standard and its languages", async () => {
  const compilerConfiguration = { gcc: 'C99 O2', python: 'disable' };
  const io = { standardInputCheck: false, standardOutputCheck: false, compilerConfiguration };
  const tasks = [lemonTask('a', ONE, io), lemonTask('b', [testCase(1, ['b/1'])])];
  const folder = contestWith(tasks, dataFiles({ 'a/1': ['', '199901'], 'b/1': [''] }));
  const source = cSource('fprintf(fopen("a.out", "w"), "%ld", fopen("a.in", "r") ? __STDC_VERSION__ : 0);');
  expect((await judged(join(folder, 'data/a'), fileWith('a.c', source))).score).toBe(10);
  expect((await judged(join(folder, 'data/a'), fileWith('a.py', ''))).verdict).toBe('CE');
  await expect(loadProblem(folder)).rejects.toThrow('it holds 2 problems: data/a/, data/b/');
});

test.for([
  [{ taskType: 1 }, 'the type "answers only" is not supported'],
  [{ comparisonMode: 2 }, 'an external diff is not supported'],
  [{ comparisonMode: 4, specialJudge: 'a/chk.exe' }, 'Put its source beside it, as chk.cpp'],
  [{ testCases: [testCase(1, ['a/9'])] }, 'there is no file'],
  [{ testCases: [testCase(1, ['../day'])] }, '../day.in leads out of'],
  [{ testCases: [testCase(1, ['a/1', 1])] }, 'may depend only on earlier ones'],
  [{ testCases: [testCase(1, ['a/1'], { timeLimit: '1s' })] }, 'tasks.0.testCases.0.timeLimit'],
] as const)('%j is refused by name', async ([more, message]) => {
  await expect(loadProblem(contestWith([lemonTask('a', ONE, more)], dataFiles({ 'a/1': ['1'] })))).rejects.toThrow(
    message,
  );
});

test("Lemon's binary file is refused with what to do", async () => {
  const path = fileWith('old.cdf', Buffer.from('20111127abcd00000100', 'hex'));
  await expect(loadProblem(path)).rejects.toThrow('Open it in LemonLime and save it');
});
