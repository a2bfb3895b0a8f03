import { symlinkSync } from 'node:fs';
import { join, relative } from 'node:path';
import { describe, expect, test } from 'vitest';
import { folderWith, writeFiles } from '../../support/files.js';
import { judged, needs } from '../../support/grundy.js';
import { cPrinting, judgedAt } from './judged-on.js';

const READ = "Number(require('fs').readFileSync(0, 'utf8'))";
const javaMain = (value: string) => `public static void main(String[] a) { System.out.println(${value}); }`;

test.for([
  [
    'cpp',
    {
      'a/main.cpp': cPrinting('next(n)', '#include "../lib/next.hpp"'),
      'lib/next.hpp': '#include "one.h"\nint next(int n) { return n + ONE; }',
      'lib/one.h': '#define ONE 1',
    },
  ],
  [
    'pascal',
    {
      'main.pas': 'uses Steps; var n: longint; begin readln(n); writeln(after(n)) end.',
      'steps.pas': 'unit Steps; interface function after(n: longint): longint; implementation {$I after} end.',
      'after.inc': 'function after(n: longint): longint; begin after := n + 1 end;',
    },
  ],
  [
    'python',
    {
      'main.py': 'import reading\nfrom steps.up import after\nprint(after(reading.n))',
      'reading.py': 'n = int(input())',
      'steps/__init__.py': '',
      'steps/up.py': 'from . import one\ndef after(n): return n + one.ONE',
      'steps/one.py': 'ONE = 1',
    },
  ],
  [
    'java',
    {
      'Main.java': 'public class Main { public static void main(String[] a) { System.out.println(Next.read()); } }',
      'Next.java': 'class Next { static int read() { return new java.util.Scanner(System.in).nextInt() + 1; } }',
    },
  ],
  [
    'java',
    {
      'Main.java': `package a.b;\nimport util.*;\nimport a.b.deep.Two;\npublic class Main { ${javaMain('Next.of(One.N + Two.N)')} }`,
      'Next.java': 'package a.b;\nclass Next { static int of(int n) { return n + 39; } }',
      'util/One.java': 'package util;\npublic class One { public static int N = 1; }',
      'deep/Two.java': 'package a.b.deep;\npublic class Two { public static int N = 2; }',
      'N.java': 'an unrelated file that does not compile',
    },
  ],
  [
    'typescript',
    {
      'main.ts': "import { n } from './n';\nif (require.main === module) console.log(n + require('./one'));",
      'n.ts': 'export const n = 41;\nif (require.main === module || import.meta.main) console.log("self-test");',
      'one.js':
        'module.exports = 1;\nif (module === require.main || !module.parent || process.argv[1] === __filename) console.log("self-test");',
    },
  ],
  [
    'rust',
    {
      'main.rs': 'mod next;\nfn main() { println!("{}", next::one::ONE + 41); }',
      'next.rs': 'pub mod one;',
      'next/one.rs': 'pub const ONE: i32 = 1;',
    },
  ],
  ['javascript', { 'main.js': `console.log(${READ} + require('./one'));`, 'one.js': 'module.exports = 1;' }],
  [
    'javascript',
    { 'main.mjs': "import { n } from './lib/n.mjs';\nconsole.log(n);", 'lib/n.mjs': 'export const n = 42;' },
  ],
  [
    'typescript',
    { 'main.ts': `import { one } from './one.js';\nconsole.log(${READ} + one);`, 'one.ts': 'export const one: 1 = 1;' },
  ],
] as const)('%s finds the files that it imports', async ([language, files], context) => {
  await needs(context, language);
  expect(await judgedAt(join(folderWith(files), Object.keys(files)[0]))).toMatchObject({ language, verdict: 'AC' });
});

describe('an #include of an answer', () => {
  const ANSWER = '987654321';
  const including = (path: string) => cPrinting(`\n#include "${path}"\n`);
  const problem = () => folderWith({ '1.in': '0\n', '1.out': `${ANSWER}\n` });

  async function expectRefused(folder: string, home: string, path: string) {
    const { verdict, message } = await judged(folder, join(writeFiles(home, { 'a.c': including(path) }), 'a.c'));
    expect(verdict).toBe('CE');
    expect(message).toMatch(/No such file|Permission denied/);
    expect(message).not.toContain(ANSWER);
  }

  test('is accepted if the answer is in a header of the solution', async () => {
    const home = folderWith({ 'a.c': including('answer.h'), 'answer.h': ANSWER });
    expect(await judged(problem(), join(home, 'a.c'))).toMatchObject({ verdict: 'AC' });
  });

  test('by its absolute path is CE', async () => {
    const folder = problem();
    await expectRefused(folder, folderWith(), join(folder, '1.out'));
  });

  test('by its relative path is CE', async () => {
    const folder = problem();
    const home = folderWith();
    await expectRefused(folder, home, relative(home, join(folder, '1.out')));
  });

  test('that lies beside the solution is CE', async () => {
    const folder = problem();
    await expectRefused(folder, folder, '1.out');
  });

  test('through a link named like a header is CE', async () => {
    const folder = problem();
    const home = folderWith();
    symlinkSync(join(folder, '1.out'), join(home, 'answer.h'));
    await expectRefused(folder, home, 'answer.h');
  });
});
