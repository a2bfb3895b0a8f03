import { copyFileSync, mkdirSync, readFileSync, realpathSync, rmSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { execa } from 'execa';
import { describe, expect, test, vi } from 'vitest';
import { isStatic } from '../../../checker/program/elf.js';
import { findProgram } from '../../../checker/base/find-program.js';
import { cacheWithSupervisor, fileWith, folderWith } from '../../support/files.js';
import { needs } from '../../support/grundy.js';
import { cPrinting, judgedAt, judgedOn } from './judged-on.js';

const READ = "Number(readFileSync(0, 'utf8'))";
const COMMON_JS = `const { readFileSync } = require('fs');\nconsole.log(${READ} + 1);\n`;
const ES_MODULE = `import { readFileSync } from 'node:fs';\nconsole.log(${READ} + (await Promise.resolve(1)));\n`;
const JAVA_MAIN =
  'public static void main(String[] a) { System.out.println(new java.util.Scanner(System.in).nextInt() + 1); }';

const SOLUTIONS = [
  ['c', 'c', cPrinting()],
  ['cpp', 'cpp', '#include <iostream>\nint main() { int n; std::cin >> n; std::cout << n + 1; }\n'],
  ['python', 'py', 'import random\nprint(int(input()) + \\\n  random.randint(1, 1))\n'],
  ['java', 'java', `public class Foo {\n${JAVA_MAIN}\n}\n`],
  [
    'rust',
    'rs',
    'fn main() {\nlet line = std::io::stdin().lines().next().unwrap().unwrap();\nprintln!("{}", line.parse::<i32>().unwrap() + 1); }\n',
  ],
  ['go', 'go', 'package main\nimport "fmt"\nfunc main() { var n int; fmt.Scan(&n); fmt.Println(n + 1) }\n'],
  ['pypy', 'pypy', 'import __pypy__\nprint(int(input()) + 1)\n'],
  ['kotlin', 'kt', 'package org.mine\nfun main() { println(readLine()!!.toInt() + 1) }\n'],
  [
    'csharp',
    'cs',
    'using System;\nclass A { static void Main() { Console.Write(int.Parse(Console.ReadLine()) + 1); } }\n',
  ],
  ['javascript', 'js', COMMON_JS],
  ['typescript', 'ts', `${ES_MODULE}interface Unused { n: number }\n`],
];

describe.each(SOLUTIONS)('%s', (language, extension, source) => {
  test('is accepted', async (context) => {
    await needs(context, language);
    expect(await judgedOn(`random.${extension}`, source)).toMatchObject({ language, verdict: 'AC' });
  });

  test('is accepted with a BOM, CRLF and a comment in GBK, under a name in capitals and Chinese', async (context) => {
    await needs(context, language);
    // The last character's second byte is that of a backslash.
    const comment = `${language.startsWith('py') ? '#' : '//'} \xd6\xd0\xce\xc4\xd5\x5c\n`;
    const saved = Buffer.from(`\xef\xbb\xbf${comment}${source}`.replaceAll('\n', '\r\n'), 'latin1');
    const name = `我的 题/SOL 一.${extension.toUpperCase()}`;
    expect(await judgedAt(join(folderWith({ [name]: saved }), name))).toMatchObject({ language, verdict: 'AC' });
  });

  test("is CE with the compiler's message, which names the file and the line", async (context) => {
    await needs(context, language);
    const { verdict, message, tests } = await judgedOn(`broken.${extension}`, `${source}\n\n\n\n) oops (\n`);
    expect([verdict, tests]).toEqual(['CE', []]);
    expect(message).toMatch(
      new RegExp(`\\.${extension.replace('pypy', 'py')}(:|\\(|", line )${source.split('\n').length + 4}\\b`),
    );
    expect(message).not.toContain(process.env.GRUNDY_CACHE);
  });
});

test.for([
  ['a.cjs', COMMON_JS],
  ['a.mjs', ES_MODULE],
  ['a.js', ES_MODULE],
  ['a.js', `with (Math) package = 010;\n${COMMON_JS}return;`],
  ['a.ts', COMMON_JS],
  ['a.js', "require('readline').createInterface({ input: process.stdin }).on('line', (n) => console.log(+n + 1));"],
  ['a.js', `if (require.main === module) { ${COMMON_JS} }`],
  ['a.ts', `if (require.main === module) { ${COMMON_JS} }`],
  ['a.ts', `import { readFileSync } from 'fs';\nif (require.main === module) console.log(${READ} + 1);`],
  ['a.ts', `if (require('path').dirname(__filename) === __dirname) { ${COMMON_JS} }`],
  ['a.ts', `import fs = require('fs');\nconsole.log(Number(fs.readFileSync(0, 'utf8')) + 1);`],
])('%s runs as CommonJS or as an ES module: %j', async ([name, source]) => {
  const { verdict, tests } = await judgedOn(name, source);
  expect([verdict, tests[0]?.stderr]).toEqual(['AC', undefined]);
});

test('a syntax error in a .js that is an ES module is CE', async () => {
  expect(await judgedOn('a.js', `${ES_MODULE}) oops (`)).toMatchObject({ verdict: 'CE' });
});

test.for([
  ['in a package', `package org.mine;\npublic final class Foo { ${JAVA_MAIN} }`],
  ['after another class', `// public class Wrong\nclass Other { String s = "}"; }\nclass Solution { ${JAVA_MAIN} }`],
])('Java runs with its main class %s', async ([, source], context) => {
  await needs(context, 'java');
  expect(await judgedOn('1-a.java', source)).toMatchObject({ verdict: 'AC' });
});

test.for(['a.c', 'a.cpp'])('ONLINE_JUDGE is defined in %s', async (name) => {
  const source = cPrinting().replace('{', '{\n#ifndef ONLINE_JUDGE\nfreopen("in.txt", "r", stdin);\n#endif\n');
  expect(await judgedOn(name, source)).toMatchObject({ verdict: 'AC' });
});

test.for([
  ['reads as many bytes as fstat gives', 'a.py', 'import os\nprint(int(os.read(0, os.fstat(0).st_size)) + 1)'],
  [
    'lifts its stack limit',
    'a.py',
    'from resource import *\nsetrlimit(RLIMIT_STACK, (RLIM_INFINITY, RLIM_INFINITY))\nprint(42)',
  ],
  ['has numbers of 5,000 digits', 'a.py', `print(int(str(${'1'.repeat(5000)} + int(input()))[-2:]) - 10)`],
  [
    'is written in the C of old textbooks',
    'a.c',
    `#include <stdio.h>
     next(n) { if (n < 0) return; return n + 1; }
     main() { char line[9]; int *p = line, none = NULL; gets(line); printf("%d", next(abs(atoi(line)))); }`,
  ],
  ['calls system("pause")', 'a.c', cPrinting('(system("pause"), n + 1)', '#include <stdlib.h>')],
  ['declares 3 GB and touches a byte', 'a.c', cPrinting('++bytes[n] + n', 'char bytes[3000000000];')],
])('a program that %s is accepted', async ([, name, source], context) => {
  if (name.endsWith('.py')) await needs(context, 'python');
  expect(await judgedOn(name, source)).toMatchObject({ verdict: 'AC' });
});

test('a program that asserts with only bits/stdc++.h is accepted', async (context) => {
  // This cache is too small for a precompiled header, so no process starts to build one in the background.
  vi.stubEnv('GRUNDY_CACHE', cacheWithSupervisor());
  vi.stubEnv('GRUNDY_CACHE_MIB', '256');
  context.onTestFinished(() => void vi.unstubAllEnvs());
  const source = '#include <bits/stdc++.h>\nint main() { assert(puts("42")); }';
  expect(await judgedOn('a.cpp', source)).toMatchObject({ verdict: 'AC' });
});

test.for([
  ['go', 'a.go', 'package library', 'main package'],
  ['kotlin', 'a.kt', 'fun helper() = 1', 'no main function'],
  ['rust', 'a.rs', '#![crate_type = "lib"]', '`main` function not found'],
  ['java', 'a.java', `public class ${'A'.repeat(300)} { ${JAVA_MAIN} }`, 'should be declared in a file named'],
])('%s that produces no executable is CE', async ([language, name, source, expected], context) => {
  await needs(context, language);
  expect(await judgedOn(name, source)).toMatchObject({ verdict: 'CE', message: expect.stringContaining(expected) });
});

test('void main() is RTE with the cause and the fix, but not where it is only a comment', async () => {
  expect(await judgedOn('a.c', '#include <stdio.h>\nvoid main() { printf("42\\n"); }')).toMatchObject({
    verdict: 'RTE',
    message: expect.stringMatching(/exited with status \d+; "void main" .*"int main"/),
  });
  expect(await judgedOn('a.c', '// void main()\nint main() { return 3; }')).toMatchObject({
    message: 'the program exited with status 3',
  });
});

test('Pascal is accepted as it is saved on Windows, and its errors say where and what', async (context) => {
  await needs(context, 'pascal');
  const source = (last: string) =>
    `\xef\xbb\xbf{ \xd6\xd0 }\r\nuses math; var n: longint;\r\nbegin readln(n);\r\n${last} end.`;
  const judge = (last: string) => judgedOn('MATH.PAS', Buffer.from(source(last), 'latin1'));
  expect(await judge('writeln(max(n + 1, 0))')).toMatchObject({ language: 'pascal', verdict: 'AC' });
  expect(await judge('oops')).toMatchObject({ verdict: 'CE', message: expect.stringMatching(/^main\.pas\(4,/) });
  expect(await judge('runerror(200)')).toMatchObject({
    verdict: 'RTE',
    message: expect.stringContaining('division by zero'),
  });
});

test('a message about C has no note on the flags that are meant for newer compilers', async () => {
  const { verdict, message } = await judgedOn('a.c', 'main() { oops; }');
  expect([verdict, message]).toEqual(['CE', expect.not.stringContaining('-Wno-')]);
});

test('Java finds its time zones through a link that leads out of the JDK', async (context) => {
  await needs(context, 'java');
  const jdk = dirname(dirname(realpathSync(findProgram('javac')!)));
  const copy = join(folderWith(), 'jdk');
  const elsewhere = join(folderWith(), 'tzdb.dat');
  // The launcher finds the JDK by the real paths of its own files.
  mkdirSync(copy);
  await execa('cp', ['-a', '--reflink=auto', ...['bin', 'lib', 'conf'].map((name) => join(jdk, name)), copy]);
  copyFileSync(join(jdk, 'lib/tzdb.dat'), elsewhere);
  rmSync(join(copy, 'lib/tzdb.dat'));
  symlinkSync(elsewhere, join(copy, 'lib/tzdb.dat'));
  vi.stubEnv('PATH', `${copy}/bin:${process.env.PATH}`);
  context.onTestFinished(() => void vi.unstubAllEnvs());
  const source = `class Main { ${JAVA_MAIN.replace('+ 1', '+ new java.util.GregorianCalendar(2000, 1, 1).get(2)')} }`;
  expect(await judgedOn('a.java', source)).toMatchObject({ verdict: 'AC' });
});

describe('a prebuilt executable', () => {
  test.for([['-static'], ['-pie']])('linked with %s is accepted', async ([flag]) => {
    const path = join(folderWith(), 'a.out');
    await execa('gcc', [flag, '-x', 'c', '-', '-o', path], { input: cPrinting() });
    expect(isStatic(path)).toBe(flag === '-static');
    expect(await judgedAt(path)).toMatchObject({ language: 'executable', verdict: 'AC' });
  });

  test.for([
    ['for another machine', 18, 0xff],
    ['that is only an object file', 16, 1],
  ] as const)('%s is refused', async ([, at, byte]) => {
    const foreign = readFileSync('/bin/true').fill(byte, at, at + 1);
    await expect(judgedAt(fileWith('a.out', foreign))).rejects.toThrow('not a 64-bit executable for this machine');
  });
});
