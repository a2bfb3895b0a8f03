import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadProblem } from '../../../checker/index.js';
import { loadProblemFor } from '../../../checker/readers/load.js';
import { fileWith, folderWith } from '../../support/files.js';
import { grundy, judged } from '../../support/grundy.js';
import { cSource, echo } from '../../support/programs.js';

const prob = (output: string, more = {}) =>
  JSON.stringify({
    ...{ name: 'A. Echo', interactive: false, timeLimit: 1500, memoryLimit: 64, srcPath: 'C:\\a.c' },
    tests: [
      { id: 1, input: '1\r\n', output },
      { id: 2, input: '', output: '' },
    ],
    ...more,
  });
const nameFor = (source: string) => `.cph/.${source}_${'0'.repeat(32)}.prob`;

test('a .prob file gives its tests and limits', async () => {
  const path = fileWith('a.prob', `\ufeff${prob('1')}`);
  expect((await loadProblem(path)).limits).toMatchObject({ timeSeconds: 1.5, memoryMib: 64 });
  expect(await judged(path, echo())).toMatchObject({ verdict: 'AC', tests: [{ name: '1' }] });
});

test("in a folder with several, the submission's name picks one", async () => {
  const source = cSource('puts("1");');
  const files = {
    [nameFor('a.c')]: prob('1'),
    [nameFor('b.c')]: prob('2'),
    'a.c': source,
    'b.c': source,
    'c.c': source,
  };
  const cwd = folderWith(files);
  const run = (name: string) => grundy(['judge', '.', name], { cwd });
  expect((await run('a.c')).exitCode).toBe(0);
  expect((await run('b.c')).exitCode).toBe(1);
  expect((await run('c.c')).stderr).toContain("cph's tests for 2 sources");
  expect((await loadProblemFor(join(cwd, '.cph'), { submission: 'b.c' })).id).toBe('b');
});

test.for([
  [prob('1', { interactive: true }), 'an interactive problem'],
  [prob('1', { customCheckerPath: 'check.py' }), 'customCheckerPath is not supported'],
  [prob(''), 'test 1 has no expected output'],
  ['{', 'a.prob: it is not JSON'],
])('what would mislead is refused: %#', async ([text, message]) => {
  await expect(loadProblem(fileWith('a.prob', text))).rejects.toThrow(message);
});
