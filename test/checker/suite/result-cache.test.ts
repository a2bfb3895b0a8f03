import { statSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { copyOfProblem, fileWith, type Files, writeFiles } from '../../support/files.js';
import { jsonLines, started } from '../../support/grundy.js';
import { echoTest, libraryWith, testLibrary } from '../../support/library.js';
import { libraryChecker } from '../../support/library-checker.js';
import { cSource } from '../../support/programs.js';
import { checker, printing } from '../../support/testlib.js';

const zero = (name: string, value = 0) => `#pragma once\n#define ${name} ${value}\n`;
const verdictsOf = async (library: string, ...words: string[]) =>
  Object.values((await testLibrary(library, ...words)).verdicts).join(', ');

test('only the users of a changed file run again', async () => {
  const library = libraryWith({
    'lib/outer.h': '#include "lib/inner.h"\n#ifdef LOCAL\n#include "debug.h"\n#endif\n',
    'lib/inner.h': zero('INNER'),
    'lib/debug.h': zero('DEBUG'),
    'tests/a.c': echoTest('#include "lib/outer.h"', 'n + INNER'),
    'tests/b.c': echoTest(),
    'tests/c.py': '# verification-helper: PROBLEM echo\nfrom lib.zero import ZERO\nprint(int(input()) + ZERO)',
    'lib/zero.py': 'ZERO = 0\n',
  });
  const after = (changes: Files) => verdictsOf(writeFiles(library, changes));
  const { results } = await testLibrary(library);
  expect(results.map(({ verdict, cached }) => [verdict, cached])).toEqual(Array(3).fill(['AC', undefined]));
  expect((await testLibrary(library)).results).toEqual(results.map((result) => ({ ...result, cached: true })));
  expect(await after({ 'lib/debug.h': zero('DEBUG', 1), 'lib/inner.h': zero('INNER') })).toBe(
    'AC cached, AC cached, AC cached',
  );

  const { atime, mtime } = statSync(join(library, 'lib/inner.h'));
  writeFiles(library, { 'lib/inner.h': zero('INNER', 1), 'lib/zero.py': 'ZERO = 1 - 1\n' });
  utimesSync(join(library, 'lib/inner.h'), atime, mtime);
  expect(await verdictsOf(library)).toBe('WA, AC cached, AC');
  expect(await verdictsOf(library)).toBe('WA, AC cached, AC cached');
  expect(await after({ 'lib/inner.h': zero('INNER') })).toBe('AC cached, AC cached, AC cached');
  expect(await after({ 'tests/lib/outer.h': zero('INNER', 1) })).toBe('WA, AC cached, AC cached');
});

test('a header that the compiler skips as a duplicate still counts', async () => {
  const header = '#pragma once\n#undef SHIFT\n#define SHIFT 0\n';
  const library = libraryWith({ 'a.h': header, 'b.h': header });
  writeFiles(library, { 'a.c': echoTest('#include "a.h"\n#include "b.h"', 'n + SHIFT') });
  expect(await verdictsOf(library)).toBe('AC');
  expect(await verdictsOf(writeFiles(library, { 'b.h': header.replace('0', '1') }))).toBe('WA');
});

test('other flags, limits, compilers and tests run it again', async () => {
  const library = libraryWith({ 'a.c': echoTest(), 'echo/sample.in': '5\n', 'echo/sample.ans': '5\n' });
  const config = fileWith('config.yaml', 'languages: { c: { flags: -O1 } }');
  const variants = [['--samples'], [], ['--force'], ['-t', '3'], ['-m', '99'], ['-D', 'X'], ['--config', config]];
  for (const words of variants) expect(await verdictsOf(library, ...words), words.join(' ')).toBe('AC');
  expect(await verdictsOf(library, '--all', '--jobs', '1')).toBe('AC cached');
  expect(await verdictsOf(writeFiles(library, { 'echo/3.in': '3\n', 'echo/3.ans': '3\n' }))).toBe('AC');
  expect(await verdictsOf(writeFiles(library, { 'echo/3.ans': '4\n' }))).toBe('WA');
});

test("a change to a Library Checker problem's code runs it again", async () => {
  const { repository, problem } = libraryChecker();
  const library = libraryWith({
    'a.c': `#define PROBLEM "https://judge.yosupo.jp/problem/twice"\n${printing('2 * n')}`,
  });
  const after = (changes: Files) => {
    writeFiles(problem, changes);
    return verdictsOf(library, '--problems', repository);
  };
  expect(await after({})).toBe('AC');
  expect(await after({ 'task.md': 'Reworded.', 'in/steps_00.in': '1000\n' })).toBe('AC cached');
  expect(await after({ '../../common/random.h': '#define STEP 11\n' })).toBe('JE');
  expect(await after({ '../../common/random.h': '#define STEP 10\n', 'checker.cpp': checker('return 1;') })).toBe('WA');
});

test("a change to what a problem's TypeScript imports runs it again", async () => {
  const problem = copyOfProblem('nim', { 'reference.ts': "export { default } from '../shared.js';", generators: null });
  const answering = (word: string) => writeFiles(problem, { '../shared.ts': `export default () => '${word}';` });
  writeFiles(answering('x'), { data: null, 'input.ts': null, 'data/secret/1.in': '1\n' });
  const library = libraryWith({ 'a.c': `#define PROBLEM "${problem}"\n${cSource('puts("x");')}` });
  expect([await verdictsOf(library), await verdictsOf(library)]).toEqual(['AC', 'AC cached']);
  answering('y');
  expect(await verdictsOf(library)).toBe('WA');
});

test('--watch follows headers, new sources in new folders, and tests', async (context) => {
  const library = libraryWith({ 'a.c': echoTest('#include "lib/late.h"', 'n + LATE') });
  const { said, until } = started(context, ['test', '--watch', '--json', '--junit', 'out.xml'], { cwd: library });
  const saves: Files[] = [
    { 'lib/late.h': zero('LATE') },
    { 'new/deep/b.c': echoTest() },
    { 'lib/late.h': zero('LATE', 1) },
    { 'echo/2.ans': '3\n' },
  ];
  const rounds = [];
  for (const [at, files] of [...saves, {}].entries()) {
    await until('stderr', new RegExp(`(Watching[^]*){${at + 1}}`));
    const results = jsonLines(said.stdout.trim());
    rounds.push(results.map(({ verdict, cached }) => (cached ? 'cached' : verdict)).join());
    said.stdout = '';
    writeFiles(library, files);
  }
  expect(rounds).toEqual(['CE', 'AC', 'cached,AC', 'WA,cached', 'WA,WA']);
});
