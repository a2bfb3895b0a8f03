import { mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { type Files, folderWith } from '../../support/files.js';
import { grundy, jsonLines } from '../../support/grundy.js';
import { dataFiles, lemonTask, testCase } from '../../support/lemon.js';
import { cSource } from '../../support/programs.js';

const printing = (expression: string) => cSource(`int n; scanf("%d", &n); printf("%d\\n", ${expression});`);
const SAME = printing('n');
const BELOW_FIVE = printing('n < 5 ? n : 0');
const DATA = dataFiles({ 'a/1': ['1\n'], 'a/2': ['2\n'], 'a/3': ['90\n'], 'b/1': ['1\n'], 'b/2': ['7\n'] });

async function graded(files: Files | string, ...flags: string[]) {
  const cwd = typeof files === 'string' ? files : folderWith(files);
  const { stdout, stderr, exitCode } = await grundy(['grade', '--json', ...flags], { cwd });
  const rows = stdout === '' ? [] : jsonLines(stdout);
  return { cwd, stderr, exitCode, rows, of: Object.fromEntries(rows.map((row) => [row.student, row])) };
}

test('a class is ranked, with ties, absent students and misnamed files', async () => {
  const cwd = folderWith({
    ...DATA,
    ...{ 'source/ann/a.c': SAME, 'source/ann/b/B.C': SAME, 'source/ann/a.exe': '', 'source/ann/a': '' },
    ...{ 'source/bob/a.c': BELOW_FIVE, 'source/bob/b.c': BELOW_FIVE, 'source/bob/b/b.c': SAME },
    ...{ 'source/cy/a/a.c': BELOW_FIVE, 'source/cy/b.c': BELOW_FIVE },
    ...{ 'source/di/a.c.txt': SAME, 'source/di/di/b.c': SAME, 'source/di/b.c': 'no', 'source/eve.zip': '' },
  });
  mkdirSync(join(cwd, 'source/al'));
  const { rows, of, stderr, exitCode } = await graded(cwd);
  expect(rows.map(({ rank, student, total }) => [rank, student, total].join())).toEqual([
    ...['1,ann,200', '2,bob,116.666667', '2,cy,116.666667', '4,di,0', '4,al,0'],
  ]);
  expect(of.ann).toMatchObject({ scores: { a: 100, b: 100 }, misnamed: [], absent: false });
  expect(of.bob).toMatchObject({ scores: { a: 66.666667, b: 50 }, duplicates: ['b/b.c'] });
  expect(of.di).toMatchObject({
    scores: { a: 0, b: 0 },
    verdicts: { a: null, b: 'CE' },
    misnamed: ['a.c.txt', 'di/b.c'],
  });
  expect(of.al.absent).toBe(true);
  expect([exitCode, stderr]).toEqual([0, expect.stringContaining('eve.zip is not graded')]);
});

test("a student can't use another's files or the teacher's, and a bad file stops nobody", async () => {
  const cwd = folderWith({
    ...DATA,
    ...{ 'data/a/right.h': SAME, 'source/ann/misnamed.h': SAME, 'source/ann/a.c': '#include "misnamed.h"' },
    ...{ 'source/bob/a.c': '#include "../ann/misnamed.h"', 'source/bob/b.c': '#include "../../data/a/right.h"' },
    ...{ 'source/cy/a.c': Buffer.from(`\ufeff${SAME}`, 'utf16le'), 'source/di/a.c': readFileSync('/bin/cat') },
  });
  symlinkSync('../../data/a/right.h', join(cwd, 'source/cy/b.c'));
  symlinkSync('.', join(cwd, 'source/cy/loop'));
  const { rows } = await graded(cwd);
  expect(rows.map(({ verdicts }) => Object.values(verdicts).join())).toEqual(['AC,', 'CE,CE', 'CE,CE', 'CE,']);
});

test("a contest file gives the points, the problems' order and the students with no folder", async () => {
  const tasks = [lemonTask('b', [testCase(30, ['b/1']), testCase(5, ['b/2'])])];
  const contest = JSON.stringify({ tasks, contestants: [{ contestantName: 'gone' }] });
  const { rows, stderr } = await graded({ ...DATA, 'day.cdf': contest, 'source/ann/b.c': BELOW_FIVE });
  expect(rows).toMatchObject([
    { student: 'ann', scores: { b: 30 } },
    { student: 'gone', absent: true },
  ]);
  expect(stderr).toContain('data/a is not graded');
});

test('any two folders will do, and with one problem each source is a student', async () => {
  const files = { ...DATA, 'hand-in/ann.c': SAME, 'hand-in/bob.c': BELOW_FIVE, 'class/cy/b.c': SAME };
  const one = await graded(files, '--problems', 'data/b', '--sources', 'hand-in');
  expect(one.rows).toMatchObject([
    { student: 'ann', total: 100 },
    { student: 'bob', total: 50 },
  ]);
  const { rows } = await graded(one.cwd, '--problems', 'data', '--problems', 'nim', '--sources', 'class');
  expect(rows[0].scores).toEqual({ a: 0, b: 100, nim: 0 });
});

test('--file-io names the files after each problem, and is suggested', async () => {
  const source = cSource(
    'int n; freopen("b.in", "r", stdin); freopen("b.out", "w", stdout); scanf("%d", &n); printf("%d", n);',
  );
  const { cwd, stderr } = await graded({ ...DATA, 'source/ann/b.c': source });
  expect(stderr).toContain('add --file-io');
  expect((await graded(cwd, '--file-io')).of.ann.total).toBe(100);
});

test('a judge error leaves the score unknown, and exits with 3', async () => {
  const { of, exitCode, stderr } = await graded({
    ...DATA,
    'data/a/check.c': cSource('return 42 + 43;'),
    'source/ann/a.c': SAME,
    'source/ann/b.c': SAME,
  });
  expect([of.ann.scores, exitCode]).toEqual([{ a: null, b: 100 }, 3]);
  expect(stderr).toContain('judge error on source/ann/a.c');
});

test('the spreadsheet has each test and the smallest failing input, from a reference that is right', async () => {
  const references = { 'data/a/sol.c': BELOW_FIVE, 'source/std/a.c': SAME };
  const { cwd, stderr } = await graded({ ...DATA, ...references, 'source/=1+1/a.c': BELOW_FIVE }, '--csv', 'marks.csv');
  expect(stderr).toContain('data/a/sol.c is not used as a reference, since it gets WA');
  expect(parse(readFileSync(join(cwd, 'marks.csv')), { bom: true, columns: true })[1]).toMatchObject({
    ...{ rank: '2', student: "'=1+1", a: '66.666667', b: '0' },
    ...{ 'a test 2': 'AC', 'a test 3': 'WA', 'a smallest failing input': "'5" },
  });
});

test.for([
  [{ 'source/ann/a.c': '' }, 'it has no data/'],
  [DATA, 'it has no source/'],
  [{ ...DATA, 'source/notes.txt': '' }, 'no students'],
  [{ ...DATA, 'data/b/3.in': '', 'source/ann/a.c': '' }, '3.in: it has no answer'],
] as const)('a class that cannot be graded is refused: %#', async ([files, message]) => {
  expect(await graded(files)).toMatchObject({ exitCode: 2, stderr: expect.stringContaining(message) });
});
