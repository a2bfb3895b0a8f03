import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { execaSync } from 'execa';
import { expect, test } from 'vitest';
import { loadProblem, UsageError } from '../../../checker/index.js';
import { folderWith } from '../../support/files.js';
import { judged } from '../../support/grundy.js';
import { cProgram, echo, echoTests } from '../../support/programs.js';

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
    'orphan.out',
    '._1.in',
  ];
  const problem = await loadProblem(folderWith(Object.fromEntries(files.map((name) => [name, '1']))));
  expect(problem.stored.map(({ name }) => name)).toEqual(['1', '2', '10', 'More/A']);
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
