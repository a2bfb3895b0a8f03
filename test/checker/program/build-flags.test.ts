import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { listIncludes } from '../../../checker/program/imports.js';
import { folderWith, writeFiles } from '../../support/files.js';
import { grundy, jsonLines, judged, needs, started } from '../../support/grundy.js';
import { ADD_ONE, builtAndJudged, cPrinting, judgedAt, judgedOn } from './judged-on.js';

const TESTS = { 'tests/1.in': '41\n', 'tests/1.out': '42\n' };
/** Laid out as the AtCoder Library is. */
const ATCODER = {
  'atcoder/all': '#include <atcoder/step>',
  'atcoder/step': '#include "atcoder/step.hpp"',
  'atcoder/step.hpp': '#define STEP 1',
};
const including = (header: string) => cPrinting('n + STEP', `#include ${header}`);
const below = (folder: string, files: Record<string, string>) =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => [`${folder}/${name}`, text]));

async function judgeIn(cwd: string, ...words: string[]) {
  return jsonLines((await grundy(['judge', 'tests', ...words, '--json'], { cwd })).stdout);
}

afterEach(() => vi.unstubAllEnvs());

test('only an #include that the compiler may reach counts', () => {
  const source = `#include <a>\r\n  #  include "b" // "c"
    // #include "no"
    int n = 1'000; auto s = "/*", r = R"x(
    #include "no" /* )x";
    #if 0
    #ifdef A
    #else
    #include "no"
    #endif
    #else
    #include"d"
    #endif
    /* #include "no"
    #include "no" */`;
  expect(listIncludes(source).map(({ name }) => name)).toEqual(['a', 'b', 'd']);
});

describe('an include folder', () => {
  test('is searched in order, and a build depends only on what it includes', async () => {
    const first = folderWith({ 'lib/step.h': '#include "../one.h"', 'one.h': '#define STEP 1', 'other.h': '' });
    const include = [first, folderWith({ 'lib/step.h': '#define STEP 2' })];
    const path = join(folderWith({ 'a.c': including(`<lib/step.h> // ${first}`) }), 'a.c');
    expect(await builtAndJudged(path, { include })).toEqual({ verdict: 'AC', compiled: true });
    writeFiles(first, { 'other.h': 'changed' });
    expect(await builtAndJudged(path, { include })).toEqual({ verdict: 'AC', compiled: false });
    expect(await builtAndJudged(path, { include: include.toReversed() })).toEqual({ verdict: 'WA', compiled: true });
    writeFiles(first, { 'one.h': '#error here' });
    expect((await judgedAt(path, { include })).message).toContain(`${first}/one.h:1`);
  });

  test('that holds the source gives one copy of a header that is reached in two ways', async () => {
    const cwd = folderWith({
      ...TESTS,
      'lib/step.h': '#pragma once\nconst int STEP = 1;',
      'src/a.c': including('"lib/step.h"\n#include "../lib/step.h"'),
      stdio: 'not a header',
    });
    expect(await judgeIn(cwd, 'src/a.c', '-I.')).toMatchObject([{ verdict: 'AC' }]);
  });

  test("holds Python's and Java's modules too", async (context) => {
    await needs(context, 'python', 'java');
    const include = [
      folderWith({
        'lib/step.py': 'from .one import STEP',
        'lib/one.py': 'STEP = 1',
        'lib/Step.java': 'package lib; public class Step { public static int ANSWER = 42; }',
      }),
    ];
    const java = 'import lib.Step; class A { public static void main(String[] a) { System.out.print(Step.ANSWER); } }';
    expect(await judgedOn('a.py', 'from lib.step import STEP\nprint(41 + STEP)', { include })).toMatchObject({
      verdict: 'AC',
    });
    expect(await judgedOn('A.java', java, { include })).toMatchObject({ verdict: 'AC' });
  });

  test.for(['1.out', '2', '2.a', 'link.h', 'link'])('never gives a test, here as %s', async (name) => {
    const answer = '#define STEP 1\n';
    const tests = folderWith({ '1.in': '', '1.out': answer, '2': answer, '2.a': answer });
    symlinkSync('2', join(tests, 'link'));
    symlinkSync('1.out', join(tests, 'link.h'));
    const path = join(folderWith({ 'a.c': including(`<${name}>`) }), 'a.c');
    expect(await judged(tests, path, { include: [tests] })).toMatchObject({ verdict: 'CE' });
  });

  test("is open to a class, but a classmate's files in it are not", async () => {
    const cwd = folderWith({
      ...TESTS,
      'given/step.h': '#define STEP 1',
      'class/ada/a.c': including('<given/step.h>'),
      'class/ada/own.h': '#define STEP 1',
      'class/bo/a.c': including('<class/ada/own.h>'),
      'class/cy/a.c': '#include <class/ada/a.c>',
    });
    expect((await judgeIn(cwd, 'class', '-I', '.')).map(({ verdict }) => verdict)).toEqual(['AC', 'CE', 'CE']);
  });

  test('is watched', async (context) => {
    const cwd = folderWith({ ...TESTS, 'lib/step.h': '#define STEP 2', 'src/a.c': including('<step.h>') });
    const { until } = started(context, ['judge', 'tests', 'src/a.c', '-I', 'lib', '--watch'], { cwd });
    await until('stderr', /Watching/);
    writeFiles(cwd, { 'lib/step.h': '#define STEP 1' });
    await until('stdout', /^WA[^]*^AC/m);
  });
});

test('the AtCoder Library is found beside the source or in CPLUS_INCLUDE_PATH, or else there is a hint', async () => {
  const judgeBeside = (files: Record<string, string>) =>
    judgedAt(join(folderWith({ ...files, 'a.cpp': including('<atcoder/all>') }), 'a.cpp'));
  vi.stubEnv('CPLUS_INCLUDE_PATH', '');
  expect((await judgeBeside({})).message).toMatch(/atcoder\/all[^]*ac-library.*CPLUS_INCLUDE_PATH/);
  expect(await judgeBeside(ATCODER)).toMatchObject({ verdict: 'AC' });
  expect(await judgeBeside(below('ac-library', ATCODER))).toMatchObject({ verdict: 'AC' });
  vi.stubEnv('CPLUS_INCLUDE_PATH', `:/nowhere:/usr/include:${folderWith(ATCODER)}`);
  expect(await judgeBeside({})).toMatchObject({ verdict: 'AC' });
});

test.for([
  ['a.cpp', 'c++17', '__cplusplus == 201703 && __STRICT_ANSI__'],
  ['a.cpp', '14', '__cplusplus == 201402 && !__STRICT_ANSI__'],
  ['a.cpp', 'GNU++23', '__cplusplus > 202002'],
  ['a.c', 'c11', '__STDC_VERSION__ == 201112'],
])('%s is compiled with --std %s and each -D', async ([name, std, condition]) => {
  const source = cPrinting('n + STEP', `#if !(LOCAL && ${condition})\n#error\n#endif`);
  expect(await judgedOn(name, source, { std, define: ['LOCAL', 'STEP=3 - 2'] })).toMatchObject({ verdict: 'AC' });
});

test.for([
  [{ std: 'c++19' }, 'expected a standard of C or C++'],
  [{ std: 'c++17' }, 'not a standard of C'],
  [{ define: ['-fplugin'] }, 'expected NAME or NAME=VALUE'],
  [{ include: ['nowhere'] }, 'nowhere: not a folder'],
] as const)('%j is refused', async ([options, message]) => {
  await expect(judgedOn('a.c', cPrinting(), options)).rejects.toThrow(message);
});

test("the flags do not reach a problem's own programs", async () => {
  const check =
    '#ifdef LOCAL\n#error\n#endif\n#include <stdlib.h>\nint main(int count, char **words) { if (count < 4) exit(43); exit(42); }';
  const result = await judgedOn('a.c', cPrinting(), { define: ['LOCAL'] }, { ...ADD_ONE, 'check.c': check });
  expect(result).toMatchObject({ verdict: 'AC' });
});

test('stress gives the flags to the reference and the generator, and to the line that replays it', async () => {
  const cwd = folderWith({
    'lib/step.h': '#define STEP (A + B)',
    'src/a.c': cPrinting('n + STEP + (n == 7)', '#include <step.h>'),
    'src/right.c': including('<step.h>'),
    'src/draw.c':
      '#include <step.h>\nint main(int count, char **words) { printf("%d\\n", atoi(words[1]) % 9 + STEP); }',
  });
  const words = 'stress src/a.c -r src/right.c -g src/draw.c -Ilib -DA -D B=0 -std=11 --seed 1'.split(' ');
  const { stdout } = await grundy(words, { cwd });
  expect(stdout).toMatch(/^WA[^]*input +7\n[^]*--include lib --define A --define B=0 --std 11/);
});

describe('--one-program', () => {
  const PROGRAM = {
    'main.c': cPrinting('next(n)', '#include "parts/next.h"'),
    'parts/next.h': 'int next(int n);',
    'parts/next.c': '#include <step.h>\nint next(int n) { return n + STEP; }',
  };

  test('takes a folder as one program, which may use include folders', async () => {
    const cwd = folderWith({ ...TESTS, ...below('mine', PROGRAM), 'step.h': '#define STEP 1' });
    expect(await judgeIn(cwd, 'mine', '--one-program', '-I.')).toMatchObject([{ submission: 'mine', verdict: 'AC' }]);
  });

  test('follows no link to an answer', async () => {
    const cwd = folderWith({ ...TESTS, 'mine/main.c': cPrinting() });
    symlinkSync('../tests/1.out', join(cwd, 'mine/notes.txt'));
    const message = expect.stringContaining('mine/notes.txt: a link');
    expect(await judgeIn(cwd, 'mine', '--one-program')).toMatchObject([{ verdict: 'CE', message }]);
  });

  test.for([
    ['kotlin', { 'run.kt': 'fun main() = println(answer)', 'a.kt': 'val answer = 42' }],
    [
      'csharp',
      {
        'a.cs': 'class A { public const int N = 42; }',
        'b.cs': 'class B { static void Main() => System.Console.Write(A.N); }',
      },
    ],
    [
      'pascal',
      { 'a.pas': 'unit a; interface const n = 42; implementation end.', 'b.pas': 'uses a; begin write(n) end.' },
    ],
  ] as const)('works in %s', async ([language, files], context) => {
    await needs(context, language);
    expect(await judgedAt(folderWith(files))).toMatchObject({ language, verdict: 'AC' });
  });
});
