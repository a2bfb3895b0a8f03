import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { execaSync } from 'execa';
import { expect, test } from 'vitest';
import { loadProblem, UsageError } from '../../../checker/index.js';
import { fileWith, folderWith } from '../../support/files.js';
import { grundy, judged, needs } from '../../support/grundy.js';
import { cProgram, cSource, echo, echoTests } from '../../support/programs.js';
import { HEADER, RELAY, SAME, validator } from '../../support/testlib.js';

const utf16 = (text: string) => Buffer.from(text, 'utf16le');
const countBytes = () => cProgram('int n = 0; while (getchar() != EOF) n++; printf("%d", n);');

test('tests run in natural order, under 2 s and 256 MiB', async () => {
  const files = [
    '10.in',
    '10.out',
    '2.IN',
    '2.ANS',
    '1.in',
    '1.out',
    'More/A.in',
    'More/a.out',
    'output.txt',
    '._1.in',
  ];
  const problem = await loadProblem(folderWith(Object.fromEntries(files.map((name) => [name, '1']))));
  expect(problem.tests.stored.map(({ name }) => name)).toEqual(['1', '2', '10', 'More/A']);
  expect(problem.limits).toMatchObject({ timeSeconds: 2, memoryMib: 256 });
});

test.for([1, 21_845, 100_000])(
  'a BOM and CRLF reach neither the program nor the comparison, in %i lines',
  async (lines) => {
    const folder = folderWith({ '1.in': `\ufeff${'a\r\n'.repeat(lines)}`, '1.out': `\ufeff${2 * lines}\r\n` });
    expect((await judged(folder, countBytes())).verdict).toBe('AC');
  },
);

test.for([
  [{ '1.in': '1', '1.out': utf16('\ufeff1') }, /1\.out: saved as UTF-16/],
  [{ '1.in': utf16('1 2'), '1.out': '1' }, /1\.in: saved as UTF-16/],
  [{ '1.in': '1', '1.out': 'wrong', '2.in': '1', '2.out': utf16('\ufeff1') }, /2\.out: saved as UTF-16/],
  [{ ...echoTests(1), '2.in': '1' }, /2\.in: it has no answer/],
  [{ ...echoTests(1), '1.out': '2' }, /1\.(ans|out) and .* are different answers/],
  [{ 'notes.txt': '' }, /no tests/],
  [{ ...echoTests(1), '2.in.txt': '1', '2.out': '2' }, /2\.out: it has no input/],
  [{ ...echoTests(1), 'more/2.ANS': '2' }, /2\.ANS: it has no input/],
  [{ ...echoTests(1), 'output2.txt': '2' }, /output2\.txt: it looks like part of a test/],
  [{ '1.in': 'version https://git-lfs.github.com/spec/v1\noid sha256:0\n', '1.out': '1' }, /1\.in: a Git LFS pointer/],
  [{ ...echoTests(1), 'config.yml': '1.in:\n  timeLimit: 1000' }, /config\.yml: Luogu's/],
  [{ ...echoTests(1), 'problem.conf': '' }, /problem\.conf: UOJ's/],
  [{ ...echoTests(1), '.timelimit': '9' }, /\.timelimit: DOMjudge's/],
  [{ ...echoTests(1), 'problem.yaml.txt': '' }, /problem\.yaml\.txt: misnamed/],
  [{ ...echoTests(1), 'check.cpp': 'int main() { system("diff a b"); }' }, /check\.cpp: it looks like a checker/],
  [{ ...echoTests(1), 'spj.exe': 'MZ' }, /spj\.exe: it looks like a checker/],
  [{ ...echoTests(1), 'checker/main.c': SAME }, /checker: it looks like a checker/],
  [{ ...echoTests(1), 'check.c': RELAY }, /check\.c: it looks like a checker/],
  [{ ...echoTests(1), 'interactor.c': RELAY }, /interactor\.c: it looks like an interactor/],
  [{ ...echoTests(1), 'grader.cpp': '' }, /grader\.cpp: it looks like a grader/],
  [{ ...echoTests(1), 'check.c': SAME, 'chk.c': SAME }, /are two checkers/],
  [{ ...echoTests(1), 'a/1.in': '', 'a/1.out': '', 'a/check.c': SAME }, /beside only some of the tests/],
] as const)('a folder that could mislead is refused: %#', async ([files, message]) => {
  const judging = judged(folderWith(files), echo());
  await expect(judging).rejects.toThrow(UsageError);
  await expect(judging).rejects.toThrow(message);
});

test('a FIFO or a loop of links is refused, not waited for', async () => {
  const [withFifo, withLoop] = [folderWith({ '1.out': '' }), folderWith(echoTests(1))];
  execaSync('mkfifo', [join(withFifo, '1.in')]);
  symlinkSync('.', join(withLoop, 'again'));
  await expect(judged(withFifo, echo())).rejects.toThrow('1.in: not a file');
  await expect(loadProblem(withLoop)).rejects.toThrow('nested folders');
});

test('`samples` picks tests by name, and never accepts on none', async () => {
  const folder = folderWith({ ...echoTests(1), 'sample-1.in': '5', 'sample-1.out': '5' });
  expect((await judged(folder, echo(), { samples: true })).tests.map(({ name }) => name)).toEqual(['sample-1']);
  await expect(judged(folderWith(echoTests(1)), echo(), { samples: true })).rejects.toThrow('no samples');
});

test('what a contestant keeps beside the tests is no part of them', async () => {
  const folder = folderWith({
    ...echoTests(1),
    'a.out': readFileSync('/bin/true'),
    'notes.tex': '',
    'notes.out': '',
    'a.cpp': '',
    in1: '',
    '1.in.bak': '',
    'validator.c': validator(''),
    'site/config.yaml': '',
  });
  expect(await loadProblem(folder)).toMatchObject({
    tests: { stored: [{ name: '1' }] },
    check: { kind: 'comparison' },
  });
});

test.for([
  ['check.c', SAME],
  ['tests/Checker.c', SAME],
  ['check.c', cSource('int n; scanf("%d", &n); return n == 7 ? 42 : 43;')],
])('%s beside the tests decides: %#', async ([name, source]) => {
  const folder = folderWith({ 'tests/1.in': '007', 'tests/1.out': '7', 'testlib.h': HEADER, [name]: source });
  expect((await judged(folder, echo())).verdict).toBe('AC');
  expect((await judged(folder, cProgram('puts("8");'))).verdict).toBe('WA');
  await expect(judged(folder, echo(), { ignoreCase: true })).rejects.toThrow('--ignore-case does not go with');
});

test('only a whole word makes a sample', async () => {
  const samples = ['Example_2', 'a.sample', 'sample1', 'samples/1'];
  const others = ['counter-example', 'counterexample1', 'resample1', 'sampler', 'secret/like-sample'];
  const files = [...samples, ...others].flatMap((name) => [`${name}.in`, `${name}.out`]);
  const { stored } = (await loadProblem(folderWith(Object.fromEntries(files.map((name) => [name, '']))))).tests;
  expect(stored.flatMap(({ name, isSample }) => (isSample ? name : [])).sort()).toEqual(samples);
});

test('letter case counts, except in yes and no', async () => {
  const folder = folderWith({
    ...{ '1.in': 'yes No', '1.out': 'YES no', '2.in': 'Hello', '2.out': 'HELLO' },
    ...{ '3.in': 'Hello 1', '3.out': 'HELLO 2', '4.in': 'none', '4.out': 'NONE' },
  });
  const { tests } = await judged(folder, echo(), { all: true });
  expect(tests.map(({ verdict }) => verdict).join()).toBe('AC,WA,WA,WA');
  expect(tests[1].message).toMatch(/differs only in letter case.*--ignore-case/);
  expect(tests[2].message).toBe('line 1: expected "HELLO", found "Hello"');
  const { stdout } = await grundy(['judge', folder, echo(), '--all', '--ignore-case', '--json']);
  expect(JSON.parse(stdout).tests.map(({ verdict }) => verdict)).toEqual(['AC', 'AC', 'WA', 'AC']);
});

test('stress with no problem has the same rule for letter case', async () => {
  const words = ['stress', cProgram('puts("a");'), '-r', cProgram('puts("A");'), '-i', 'n:1..9', '--runs', '3'];
  expect(await grundy(words)).toMatchObject({ exitCode: 1, stdout: expect.stringContaining('--ignore-case') });
  expect((await grundy([...words, '--ignore-case'])).exitCode).toBe(0);
});

const gbk = (text: string) => Buffer.from(text.replace('可以', '\xbf\xc9\xd2\xd4'), 'latin1');

test('a wrong answer names the answer or the source that is not UTF-8', async (context) => {
  await needs(context, 'python');
  const [inUtf8, inGbk] = [
    folderWith({ '1.in': '', '1.out': '可以' }),
    folderWith({ '1.in': '', '1.out': gbk('可以') }),
  ];
  const source = cSource('puts("可以");');
  expect((await judged(inGbk, fileWith('a.c', source))).message).toMatch(/\(1\.out is not UTF-8\)$/);
  expect((await judged(inUtf8, fileWith('a.c', gbk(source)))).message).toMatch(/\(a\.c is not UTF-8\)$/);
  expect((await judged(inUtf8, fileWith('a.py', gbk('print("可以")')))).message).toMatch(/\(a\.py is not UTF-8\)$/);
  const including = folderWith({
    'a.c': `#include "word.h"\n${cSource('puts(W);')}`,
    'word.h': gbk('#define W "可以"'),
  });
  expect((await judged(inUtf8, join(including, 'a.c'))).message).toMatch(/\(word\.h is not UTF-8\)$/);
  expect((await judged(inGbk, fileWith('a.c', gbk(source)))).verdict).toBe('AC');
});

test('a space that only looks like one is spelt out, in the message and in the preview', async () => {
  const { stdout } = await grundy(['judge', folderWith({ '1.in': '2 1', '1.out': '2\u00a01\u3000\u200d' }), echo()]);
  expect(stdout).toContain(String.raw`expected "2\u00a01\u3000\u200d", found "2"`);
  expect(stdout).toContain(String.raw`expected  2\u00a01\u3000\u200d`);
});

test('no preview cuts a character in two', async () => {
  const text = `a${'字😀'.repeat(400)}`;
  const { tests } = await judged(folderWith({ '1.in': `${text}${'😀'.repeat(50)}`, '1.out': `${text}b` }), echo());
  const { message, input, expected, got } = tests[0];
  for (const shown of [message, input, expected, got]) expect(shown).toMatch(/^[^\ufffd\\]*\.\.\.[^\ufffd\\]*$/);
});
