import { expect, test } from 'vitest';
import { folderWith } from '../../support/files.js';
import { grundyFolder, hardened, RIGHT, verdictsOf } from './programs.js';

const SLOW = '  for (volatile int spin = n == 50; spin;);\n  for (int j';
const CLASS = {
  'class/ada/a.c': RIGHT['right.c'],
  'class/bob/a.c': RIGHT['right.c'].replace('-100', '0'),
  'class/cy/a.py': RIGHT['right.py'].replace('range(n)', 'range(n - 1)'),
  'class/di/a.py': 'print(9)',
  'class/ed/a.c': RIGHT['right.c'].replace('  for (int j', SLOW),
  'class/flo/a.c': 'int main(',
  'class/notes.txt': 'no program',
};

test('--submissions finds the wrong programs that pass, each with its smallest counterexample', async () => {
  const cwd = folderWith(grundyFolder({ ...CLASS, 'p/problem.yaml': 'grundy: 1\nlimits: { time_limit: 0.5 }\n' }));
  const result = await hardened(cwd, 'p', '--submissions', 'class', '--save');
  expect(result).toMatchObject({
    exitCode: 1,
    suspects: 'submissions',
    total: 6,
    caughtBefore: 2,
    caughtAfter: 5,
    undecided: [{ source: 'class/ada/a.c' }],
    gaps: [
      { source: 'class/bob/a.c', verdict: 'WA', input: '1\n-1\n', expected: '-1\n', got: '0\n' },
      { source: 'class/cy/a.py', verdict: 'WA', input: '1\n0\n' },
      { source: 'class/ed/a.c', verdict: 'TLE', input: expect.stringMatching(/^50\n/) },
    ],
  });
  expect(await verdictsOf(cwd, 'p', 'class')).toEqual(['AC', 'WA', 'WA', 'WA', expect.stringMatching(/TLE/), 'CE']);
});

test('right submissions give the status 0, and each file that is left out gets a warning', async () => {
  const leftOut = { 'class/big.c': ' '.repeat(2 ** 20 + 1), 'class/notes.txt': '' };
  const cwd = folderWith(grundyFolder({ 'class/a.c': RIGHT['right.c'], ...leftOut }));
  const result = await hardened(cwd, 'p', '--submissions', 'class');
  expect(result).toMatchObject({
    exitCode: 0,
    gaps: [],
    total: 1,
    warnings: [expect.stringContaining('class/notes.txt'), expect.stringContaining('class/big.c was skipped')],
  });
  for (const warning of result.warnings) expect(result.stderr).toContain(warning);
});
