import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadProblem } from '../../../../checker/index.js';
import { folderWith } from '../../../support/files.js';
import { grundy } from '../../../support/grundy.js';
import { ECHO } from '../../../support/packages.js';
import { cSource } from '../../../support/programs.js';

function problemWith(settings: string) {
  return folderWith({
    'problem.yaml': `grundy: 1\ngenerators:\n  gen.c: ${settings}`,
    'generators/gen.c': cSource('while (*++argv) printf("<%s>", *argv); puts(".");'),
    'reference.c': ECHO,
  });
}

test('each entry of args makes one test, with exactly its words', async () => {
  const out = folderWith();
  const entries = `['n=5', 'n=1000  type=path', 007, 'name="a b" $HOME', [x y, ''], '', 'n/5', 'n*5']`;
  await grundy(['generate', problemWith(`{ args: ${entries} }`), '--out', out]);
  const inputs = readdirSync(out).filter((name) => name.endsWith('.in'));
  expect(Object.fromEntries(inputs.map((name) => [name, readFileSync(join(out, name), 'utf8')]))).toEqual({
    'gen-n=5.in': '<n=5>.\n',
    'gen-n=1000_type=path.in': '<n=1000><type=path>.\n',
    'gen-007.in': '<007>.\n',
    'gen-name=a-b_-HOME.in': '<name=a b><$HOME>.\n',
    'gen-x-y_.in': '<x y><>.\n',
    'gen-default.in': '.\n',
    'gen-n-5.in': '<n/5>.\n',
    'gen-n-5-2.in': '<n*5>.\n',
  });
});

test.for([
  ['{ args: [a], count: 2 }', 'give either a "count" of seeds or a list of "args"'],
  ['{ args: [] }', 'give either'],
  ['{}', 'give either'],
  ['{ args: n=5 }', 'expected a list, with the arguments of one test in each entry'],
  ['{ args: [{ n: 5 }] }', 'expected words'],
  ['\n    args:\n      - a b\n      - a  b', ':6: gen.c: "a  b" is there twice'],
  [`{ args: ['"a'] }`, 'has a quote that is not closed'],
])('%s is refused', async ([settings, message]) => {
  await expect(loadProblem(problemWith(settings))).rejects.toThrow(message);
});
