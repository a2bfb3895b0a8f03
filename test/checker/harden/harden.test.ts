import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { folderWith, writeFiles } from '../../support/files.js';
import { grundy, needs } from '../../support/grundy.js';
import { applyGap, FORMAT, grundyFolder, hardened, RIGHT, verdictsOf, weakTests } from './programs.js';

const changed = (survivors) => survivors.map(({ changes }) => changes[0].after.trim());
const plainFolder = (files = {}) => folderWith({ ...RIGHT, ...weakTests('tests'), ...files });

test('each gap passes the present tests as a source of its own, and fails the new ones', async () => {
  const cwd = plainFolder();
  const result = await hardened(cwd, 'tests', 'right.c', '--input', FORMAT, '--out', 'new');
  expect(result).toMatchObject({ exitCode: 1, suspects: 'mutants', presentTests: 4, disputes: [], warnings: [] });
  const { gaps, undecided, total, caughtBefore, caughtAfter } = result;
  expect(gaps).toContainEqual(
    expect.objectContaining({
      mistake: 'a wrong constant',
      changes: [{ line: 4, before: '  int n, best = -100;', after: '  int n, best = 0;' }],
      input: '1\n-1\n',
      expected: '-1\n',
      got: '0\n',
      validity: 'format',
    }),
  );
  expect(changed(undecided)).toContain('if (a[j] >= best) best = a[j];');
  expect([total, caughtAfter]).toEqual([caughtBefore + gaps.length + undecided.length, caughtBefore + gaps.length]);
  writeFiles(cwd, Object.fromEntries(gaps.map((gap, at) => [`gaps/${at}.c`, applyGap(cwd, gap)])));
  expect(await verdictsOf(cwd, 'tests', 'gaps')).toEqual(gaps.map(() => 'AC'));
  expect(await verdictsOf(cwd, 'new', 'gaps')).not.toContain('AC');
  expect(await verdictsOf(cwd, 'new', 'right.py')).toEqual(['AC']);
  expect(result.tests.flatMap(({ reaches }) => reaches)).toEqual(
    expect.arrayContaining(['n at its upper bound', 'an answer that is 0']),
  );
});

test.for([
  ['cpp', 'right.cpp', 'for (int j = 0; j < n - 1; j++)'],
  ['python', 'right.py', 'for j in range(n - 1):'],
  ['java', 'Right.java', 'for (int j = 0; j < n - 1; j++) best = Math.max(best, in.nextInt());'],
])('it mutates %s', async ([language, file, gap], context) => {
  await needs(context, language);
  const result = await hardened(plainFolder(), 'tests', file, '--input', 'n:1..3 / a[n]:0..2');
  expect(changed(result.gaps)).toContain(gap);
  expect(result.caughtBefore).toBeGreaterThan(3);
});

describe('saving', () => {
  test('--save closes the gaps, and tells contestants the mistake but not the source', async () => {
    const cwd = folderWith(grundyFolder({ 'zero.c': RIGHT['right.c'].replace('-100', '0') }));
    const first = await hardened(cwd, 'p', '--save');
    expect(first).toMatchObject({ exitCode: 1, stderr: `Saved ${first.tests.length} tests to p/data/secret.` });
    const notes = readFileSync(join(cwd, 'p/data/secret', `${first.gaps[0].test}.yaml`), 'utf8');
    expect(notes).toMatch(/description:[^]*Catches right\.c:\d+ with/);
    for (const { name, catches } of first.tests)
      for (const extension of catches.length > 0 ? [] : ['in', 'ans', 'yaml'])
        rmSync(join(cwd, 'p/data/secret', `${name}.${extension}`));
    const { stdout } = await grundy(['judge', 'p', 'zero.c', '--no-shrink'], { cwd });
    expect(stdout).toMatch(/wrong answer on test secret\/hardened-\w+[^]*aimed at: a /);
    expect(stdout).not.toContain('best');
    expect(await grundy(['verify', 'p'], { cwd })).toMatchObject({ exitCode: 0 });
    expect(await hardened(cwd, 'p', '--max-tests', '0')).toMatchObject({ exitCode: 0, gaps: [], tests: [] });
  });

  test('an inferred format is good for --out alone, and a gap never rests on a guess beyond it', async () => {
    const special = RIGHT['right.c'].replace(
      '  for (int j',
      '  if (n == 1) return printf("%d\\n", *a), 0;\n  for (int j',
    );
    const cwd = plainFolder({ 'right.c': special.replace('best = -100', 'best = 0').replace('j = 0', 'j = n == 1') });
    const { gaps, tests, format, stderr } = await hardened(cwd, 'tests', 'right.c', '--save', '--out', 'new');
    expect(format).toBe('n:2..6 / a[n]:1..99');
    expect(stderr).toMatch(/only inferred\. Check them[^]*Not saved.*--input 'n:2\.\.6/);
    expect(readdirSync(join(cwd, 'tests'))).toHaveLength(8);
    expect(readdirSync(join(cwd, 'new'))).toHaveLength(2 * tests.length);
    for (const gap of gaps)
      expect(gap).toMatchObject({ validity: 'inferred', input: expect.stringMatching(/^[2-6]\n/) });
    const guessed = tests.filter(({ name }) => name.startsWith('guessed-')).map(({ beyond }) => beyond);
    expect(guessed).toEqual(
      expect.arrayContaining(['n is 1, outside 2..6', expect.stringMatching(/^n is (?:[7-9]|10),/)]),
    );
  });

  test('a validator approves what lies beyond the inferred format, and nothing else is kept', async () => {
    const validator = `#include <stdio.h>
      int main(void) { int n, a; scanf("%d", &n); if (n < 1) return 1; while (n--) if (scanf("%d", &a) != 1 || a < 1 || a == 2 && !n) return 1; }`;
    const cwd = plainFolder({ 'valid.c': validator, 'tests/4.in': '3\n50 7 7\n' });
    const { gaps, tests } = await hardened(cwd, 'tests', 'right.c', '--validator', 'valid.c', '--save');
    expect(gaps.map(({ input }) => input)).toContain('1\n1\n');
    for (const { input, validity, name } of tests) {
      expect([validity, readFileSync(join(cwd, 'tests', `${name}.in`), 'utf8')]).toEqual(['validator', input]);
      expect(input).not.toMatch(/\b0\b|\s2\n$/);
    }
  });

  test('--out overwrites nothing, and --max-tests leaves gaps open', async () => {
    const cwd = plainFolder();
    const words = ['tests', 'right.c', '-i', FORMAT, '--max-tests', '1', '--out', 'new'];
    const { tests, gaps } = await hardened(cwd, ...words);
    expect(tests).toHaveLength(1);
    expect(gaps.filter((gap) => gap.test !== null)).toHaveLength(tests[0].catches.length);
    const path = `new/${tests[0].name}.in`;
    writeFiles(cwd, { [path]: 'mine' });
    await hardened(cwd, ...words);
    expect(readFileSync(join(cwd, path), 'utf8')).toBe('mine');
    expect(readdirSync(join(cwd, 'new'))).toHaveLength(4);
  });
});

test('an accepted solution that is wrong is reported, and its input is no test', async () => {
  const cwd = folderWith(grundyFolder({ 'p/submissions/accepted/right.c': RIGHT['right.c'].replace('-100', '0') }));
  const { disputes, tests, exitCode } = await hardened(cwd, 'p');
  expect([exitCode, disputes]).toMatchObject([1, [{ solution: 'p/submissions/accepted/right.c', message: /^WA/ }]]);
  expect(tests.filter(({ answer }) => answer.startsWith('-'))).toEqual([]);
});

test('a mutant that prints another right answer is no gap', async () => {
  const check = `export default ({ a }, output) => { if (a[output.int('i', 0, a.length - 1)] < Math.max(...a)) output.reject('small'); };`;
  const index = RIGHT['right.c']
    .replace('best = -100', 'at = 0')
    .replace('best) best = a[j]', 'a[at]) at = j')
    .replace('best)', 'at)');
  const files = { 'p/check.ts': check, 'p/reference.c': index, 'p/submissions/accepted/right.c': index };
  const answers = Object.fromEntries([1, 2, 3, 4].map((name) => [`p/data/secret/${name}.ans`, null]));
  const { gaps, undecided } = await hardened(writeFiles(folderWith(grundyFolder(files)), answers), 'p');
  expect(changed(undecided)).toContain('if (a[j] >= a[at]) at = j;');
  expect(changed(gaps)).toContain('for (int j = 0; j < n - 1; j++)');
});

test('an interactive problem is hardened by ordinary runs', async () => {
  const cwd = folderWith({
    'p/problem.yaml': 'grundy: 1\n',
    'p/input.ts': `import { notation } from 'grundy/generators';\nexport default notation('x:-3..3');\n`,
    'p/interact.ts': `export default ({ x }, other) => { other.say(x); if (other.int('y', -9, 9) !== Math.abs(x)) other.reject('no'); };`,
    'p/data/secret/1.in': '2\n',
    'p/submissions/accepted/abs.c':
      '#include <stdio.h>\nint main(void) {\nint x;\nscanf("%d", &x);\nif (x < 0) x = -x;\nprintf("%d\\n", x);\n}\n',
  });
  const { gaps } = await hardened(cwd, 'p', '--save');
  expect(gaps.find((gap) => changed([gap])[0] === 'if (0) x = -x;').input).toMatch(/^-\d\n$/);
  expect(await grundy(['verify', 'p'], { cwd })).toMatchObject({ exitCode: 0 });
});

test('the report shows each gap with its input, and keeps a source from controlling the terminal', async () => {
  const cwd = plainFolder({ 'right.c': RIGHT['right.c'].replace('-100;', '-100; // \x1b[2J') });
  const { stdout, stderr } = await grundy(
    ['harden', 'tests', 'right.c', '-i', FORMAT, '--seed', '1', '--seconds', '120'],
    { cwd },
  );
  expect(stdout).toMatch(
    /WA {2}right\.c:4: a wrong constant; prints 0\n {4}- int n, best = -100; \/\/ \\u001b\[2J\n {4}\+ int n, best = 0;[^]*?input +1\n +-1\n +expected +-1/,
  );
  expect(stdout).toMatch(
    /caught before +\d+ of \d+ mutants \([\d.]+%\)\n +caught after +(\d+) of \1 mutants \(100%\)\n +undecided +\d+ more/,
  );
  expect(stdout).not.toContain('\x1b');
  expect(stderr).toBe('To keep the new tests, add --save or --out DIR.');
});

test.for([
  [['tests'], 'tests: it has no accepted solution. Give one after the problem.'],
  [['tests', 'wrong.py'], 'a solution must pass every test, but wrong.py gets WA on test 1'],
  [['tests', 'broken.c'], 'but broken.c does not compile'],
  [['tests', 'right.js'], 'there is nothing to mutate. Give a right solution in C, C++, Python or Java.'],
  [['tests', 'missing.c'], 'missing.c'],
  [['tests', 'right.c', '--out', 'right.py'], '--out needs a folder'],
  [['tests', 'right.c', '--input', 'n:1..'], 'expected a number'],
] as const)('%j is refused', async ([words, message]) => {
  const cwd = plainFolder({
    'wrong.py': 'print(0)',
    'broken.c': 'int main(',
    'right.js': 'console.log(Math.max(...require("fs").readFileSync(0, "utf8").split("\\n")[1].split(" ")))',
  });
  expect(await hardened(cwd, ...words)).toMatchObject({ exitCode: 2, stderr: expect.stringContaining(message) });
});
