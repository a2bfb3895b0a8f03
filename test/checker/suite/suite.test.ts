import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith, submissionOf, writeFiles } from '../../support/files.js';
import { grundy, needs } from '../../support/grundy.js';
import { echoTest, libraryWith, testLibrary } from '../../support/library.js';
import { libraryChecker } from '../../support/library-checker.js';
import { cSource } from '../../support/programs.js';
import { printing } from '../../support/testlib.js';

const naming = (problem: string, expression = 'n') => `#define PROBLEM "${problem}"\n${printing(expression)}`;
const comments = (...lines: string[]) => lines.map((line) => `// competitive-verifier: ${line}\n`).join('');
const AIZU = 'https://onlinejudge.u-aizu.ac.jp/problems/DSL_1_A';

test('a problem is a bundled id, a path or a Library Checker URL', async () => {
  const library = libraryWith({
    'a/bundled.cpp': `#define PROBLEM "nim"\n${readFileSync(submissionOf('nim', 'accepted/xor.cpp'), 'utf8')}`,
    'a/beside.c': naming('../echo'),
    'a/from-top.c': comments('LOCALCASE //echo') + printing('n + 1'),
    'a/url.c': naming('https://judge.yosupo.jp/problem/twice', '2 * n'),
    'no-test.c': printing('n'),
    '.hidden/old.c': naming('echo'),
  });
  const { results, exitCode } = await testLibrary(library, '--problems', libraryChecker().repository);
  expect(results.map(({ submission, problem, verdict }) => `${submission} ${problem} ${verdict}`)).toEqual([
    'a/beside.c echo AC',
    'a/bundled.cpp nim AC',
    'a/from-top.c echo WA',
    'a/url.c twice AC',
  ]);
  expect(exitCode).toBe(1);
});

test('sources include from the top, in any language', async (context) => {
  await needs(context, 'python', 'java', 'rust');
  const library = libraryWith({
    'lib/same.hpp': '#include "lib/zero.txt"\n#include <lib/plus>\n#include CHOSEN\n',
    'lib/chosen.hpp': '',
    'lib/same.rs': 'pub fn of(text: &str) -> &str { text }',
    'lib/zero.txt': 'const int zero = 0;\n',
    'lib/plus': '#pragma once\nint plus(int a, int b) { return a + b; }\n',
    'lib/same.py': 'def same(n): return n\n',
    'lib/Same.java': 'package lib; public class Same { public static int of(int n) { return n; } }',
    'tests/a.test.cpp': echoTest('#define CHOSEN "lib/chosen.hpp"\n#include "lib/same.hpp"', 'plus(n, zero)'),
    'tests/a.rs': `${comments('PROBLEM echo')}#[path = "../lib/same.rs"] mod other;
      fn main() { let mut s = String::new(); std::io::stdin().read_line(&mut s).unwrap(); print!("{}", other::of(&s)); }`,
    'tests/a.test.py': '# verification-helper: PROBLEM echo\nfrom lib.same import same\nprint(same(input()))\n',
    'tests/A_test.java': `${comments('PROBLEM echo')}package tests; import lib.Same; public class A_test {
      public static void main(String[] a) { System.out.println(Same.of(new java.util.Scanner(System.in).nextInt())); } }`,
  });
  expect(Object.values((await testLibrary(folderWith(), library)).verdicts)).toEqual(['AC', 'AC', 'AC', 'AC']);
});

test("a source can't include an answer", async () => {
  const library = libraryWith({
    'a.c': echoTest('const int answer =\n#include "echo/1.ans"\n;'),
    'echo/b.c': `#define PROBLEM "."\nconst int answer =\n#include "1.ans"\n;${printing('n')}`,
  });
  expect((await testLibrary(library)).verdicts).toEqual({ 'a.c': 'CE', 'echo/b.c': 'CE' });
  const cheat = `#define PROBLEM "."\nconst int answer =\n#include "out/steps_00.out"\n;${printing('2 * n')}`;
  const { problem } = libraryChecker({ 'out/steps_00.out': '2000\n', 'c.c': cheat });
  expect((await testLibrary(problem)).verdicts).toEqual({ 'c.c': 'CE' });
});

test('a test that cannot be judged is a JE, and the others still run', async () => {
  const library = libraryWith({
    'aizu.c': naming(AIZU),
    'good.c': echoTest(),
    'haskell.hs': '-- verification-helper: PROBLEM echo\n',
    'missing.c': naming('../nowhere'),
    'typo.c': naming('nimm'),
    'unit.c': comments('UNITTEST PASSED'),
    'utf16.c': Buffer.from(`\ufeff${echoTest()}`, 'utf16le'),
    'yosupo.c': naming('https://judge.yosupo.jp/problem/absent'),
  });
  const words = ['--problems', libraryChecker().repository];
  const { results, exitCode } = await testLibrary(library, ...words);
  expect(results.map(({ verdict, message }) => `${verdict} ${message}`)).toEqual(
    [
      /^JE .*does not download tests from onlinejudge\.u-aizu\.ac\.jp/,
      /^AC/,
      /^JE no language has the extension \.hs/,
      /^JE \.\.\/nowhere: no such folder/,
      /^JE .*Did you mean "nim"/,
      /^JE UNITTEST is not supported/,
      /^JE .*UTF-16/,
      /^JE .*has no problem called absent/,
    ].map((pattern) => expect.stringMatching(pattern)),
  );
  expect(exitCode).toBe(3);
  const skipping = ['test', ...words, '--skip-unsupported', '--only', '{aizu,good,unit}.c', '--junit', 'out.xml'];
  const { stdout, exitCode: skippingStatus } = await grundy(skipping, { cwd: library });
  expect([stdout.split('\n').at(-1), skippingStatus]).toEqual(['3 sources: 1 accepted (1 cached), 2 skipped', 0]);
  expect(readFileSync(join(library, 'out.xml'), 'utf8').match(/<skipped /g)).toHaveLength(2);
});

test('attributes change how a test is judged', async () => {
  const nearly = cSource('int n; scanf("%d", &n); printf("%d.001\\n", n);');
  const library = libraryWith({
    'error-loose.c': `#define PROBLEM "echo"\n#define ERROR 1e-2 // enough\n${nearly}`,
    'error-tight.c': comments('PROBLEM echo', 'ERROR 1e-6') + nearly,
    'error-word.c': comments('PROBLEM echo', 'ERROR small') + nearly,
    'ignore.c': echoTest('#define IGNORE'),
    'ignore-gcc.c': comments('PROBLEM echo', 'IGNORE_IF_GCC'),
    'ignore-if.c': echoTest('#ifdef __GNUC__\n#define IGNORE\n#endif'),
    'ignore-not.c': echoTest('#ifdef NEVER\n#define IGNORE\n#endif'),
    'mle.c':
      comments('PROBLEM echo', 'MLE 8') +
      cSource('volatile char *p = malloc(1 << 26); for (int i = 0; i < 1 << 26; i++) p[i] = 1;'),
    'off.c': `#if 0\n${echoTest()}#endif\n`,
    'problem.h': '#define PROBLEM "echo"\n',
    'shared.test.c': `#include "problem.h"\n${printing('n')}`,
    'standalone-fails.c': `#define STANDALONE\n${cSource('return 1;')}`,
    'standalone.c': comments('STANDALONE', 'TITLE Alone', 'TIMEOUT 3') + cSource('puts("anything");'),
    'tle.c': comments('PROBLEM echo', 'TLE 0.1') + cSource('for (;;);'),
  });
  const { verdicts, results, stderr } = await testLibrary(library);
  expect(verdicts).toEqual({
    'error-loose.c': 'AC',
    'error-tight.c': 'WA',
    'error-word.c': 'JE',
    'ignore-not.c': 'AC',
    'mle.c': 'MLE',
    'shared.test.c': 'AC',
    'standalone-fails.c': 'RTE',
    'standalone.c': 'AC',
    'tle.c': 'TLE',
  });
  expect(results.at(-1).message).toMatch(/0\.1 s|100 ms/);
  expect(stderr.match(/^skipped \S+/gm)).toEqual([
    'skipped ignore-gcc.c:',
    'skipped ignore-if.c:',
    'skipped ignore.c:',
  ]);
  expect(stderr.match(/^warning.*/gm)).toEqual(['warning: standalone.c: the attribute TIMEOUT is unknown']);
});

test("a C++ test must pass in each of config.toml's environments", async () => {
  const environment = (flags: string, compiler = 'g++') =>
    `[[languages.cpp.environments]]\nCXX = "${compiler}"\nCXXFLAGS = [${flags}]\n`;
  const library = libraryWith({ 'a.cpp': echoTest('#include <shift.h>', 'n + SHIFT'), 'inc/shift.h': '' });
  const testWith = (config: string) => testLibrary(writeFiles(library, { '.verify-helper/config.toml': config }));
  const right = environment('"-I", "inc", "-DSHIFT=0"');
  expect(await testWith(right + environment('', 'g++-0'))).toMatchObject({
    verdicts: { 'a.cpp': 'AC' },
    stderr: expect.stringContaining('g++-0, which is not installed'),
  });
  expect((await testWith(right + environment('"-Iinc", "-DSHIFT=1"'))).verdicts).toEqual({ 'a.cpp': 'WA' });
  expect((await testWith(environment('"-I.."'))).stderr).toContain('outside the library');
  expect((await testWith(environment('', 'sh'))).stderr).toContain('CXX = sh');
  expect((await testWith('[languages.cpp]\ncompile = "make"\n')).stderr).toContain('languages.cpp.compile');
  expect((await testWith('[languages.cpp]\nread_macros = false\n')).stderr).toContain('it has no tests');
  expect(await testWith('[languages')).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('config.toml:1') });
});

test("a Rust test that needs its project's crates is unsupported, and no CE", async (context) => {
  await needs(context, 'rust');
  const source = `${comments('PROBLEM echo')}use mylib::read; fn main() { read(); }`;
  const { results } = await testLibrary(libraryWith({ 'Cargo.toml': '', 'examples/a.rs': source }));
  expect(results).toMatchObject([{ verdict: 'JE', message: expect.stringContaining('Cargo.toml is not supported') }]);
});

test('a baseline forgives known failures, and JUnit has every source', async () => {
  const library = libraryWith({ 'known.c': echoTest('', '0'), 'ok.c': echoTest() });
  writeFiles(library, { 'before.jsonl': (await testLibrary(library)).stdout });
  expect((await testLibrary(library, '--baseline', 'before.jsonl')).exitCode).toBe(0);
  const elsewhere = await testLibrary(folderWith(), library, '--baseline', join(library, 'before.jsonl'));
  expect(elsewhere).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('no result for any') });
  writeFiles(library, { 'ok.c': echoTest('', '1') });
  expect(await testLibrary(library, '--baseline', 'before.jsonl', '--junit', 'out.xml')).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining('ok.c: test 2 was AC, and is now WA'),
  });
  expect(readFileSync(join(library, 'out.xml'), 'utf8').match(/<testsuite name="[^"]*"/g)).toEqual([
    '<testsuite name="echo: known.c"',
    '<testsuite name="echo: ok.c"',
  ]);
});

test.for([
  [[], 'it has no tests'],
  [['nowhere'], 'nowhere: no such folder'],
  [['--problems', 'echo/1.in'], 'echo/1.in: not a folder'],
] as const)('bad usage: %j', async ([words, message]) => {
  expect(await testLibrary(libraryWith({}), ...words)).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining(message),
  });
});
