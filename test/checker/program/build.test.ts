import { chmodSync, readdirSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { judge, loadProblem, resultOf } from '../../../checker/index.js';
import { isStatic } from '../../../checker/program/elf.js';
import { findOutwardLinks } from '../../../checker/program/toolchain-links.js';
import { cacheWithSupervisor, fileWith, folderWith, writeFiles } from '../../support/files.js';
import { judged, needs } from '../../support/grundy.js';
import { ADD_ONE, builtAndJudged, configWith, cPrinting, judgedOn } from './judged-on.js';

afterEach(() => vi.unstubAllEnvs());

test('a program is built again when a local header changes, and only then', async () => {
  const folder = folderWith({ 'header.c': cPrinting('n + STEP', '#include "step.h"'), 'step.h': '#define STEP 1' });
  const path = join(folder, 'header.c');
  expect(await builtAndJudged(path)).toEqual({ verdict: 'AC', compiled: true });
  writeFiles(folder, { 'unrelated.h': '' });
  expect(await builtAndJudged(path)).toEqual({ verdict: 'AC', compiled: false });
  writeFiles(folder, { 'step.h': '#define STEP 2' });
  expect(await builtAndJudged(path)).toEqual({ verdict: 'WA', compiled: true });
});

test('a program is built again when a flag changes', async () => {
  const path = fileWith('flag.c', cPrinting('n + STEP'));
  const withStep = (step: number) => builtAndJudged(path, configWith(`languages: {c: {flags: -DSTEP=${step}}}`));
  expect(await withStep(1)).toEqual({ verdict: 'AC', compiled: true });
  expect(await withStep(2)).toEqual({ verdict: 'WA', compiled: true });
  expect(await withStep(1)).toEqual({ verdict: 'AC', compiled: false });
});

test('a program is built again when the compiler changes', async () => {
  const path = fileWith('compiler.c', cPrinting('n + STEP'));
  const compiler = join(folderWith(), 'my-cc');
  const options = configWith(`languages: {c: {compile: '${compiler} {source} -o {output}'}}`);
  for (const [step, verdict] of [
    [1, 'AC'],
    [2, 'WA'],
  ]) {
    writeFiles('/', { [compiler]: `#!/bin/sh\nexec gcc -DSTEP=${step} "$@"\n` });
    chmodSync(compiler, 0o755);
    expect(await builtAndJudged(path, options)).toEqual({ verdict, compiled: true });
  }
});

test("a program is built again when a header in the user's library changes", async () => {
  const path = fileWith('library.c', cPrinting('n + STEP', '#include <step.h>'));
  const library = folderWith();
  const options = configWith(`languages: {c: {libraries: ['${library}']}}`);
  for (const [step, verdict] of [
    [1, 'AC'],
    [2, 'WA'],
  ]) {
    writeFiles(library, { 'step.h': `#define STEP ${step}` });
    expect(await builtAndJudged(path, options)).toEqual({ verdict, compiled: true });
  }
});

test('a changed reference gives new answers', async () => {
  const problem = folderWith({
    'problem.yaml': 'grundy: 1\nname: Add one\n',
    'reference.c': cPrinting('n + 1'),
    'generators/one.c': '#include <stdio.h>\nint main(void) { puts("41"); }',
  });
  const path = fileWith('a.c', cPrinting());
  expect(await judged(problem, path)).toMatchObject({ verdict: 'AC' });
  writeFiles(problem, { 'reference.c': cPrinting('n + 2') });
  expect(await judged(problem, path)).toMatchObject({ verdict: 'WA', tests: [{ expected: '43\n' }] });
});

test('C is linked statically, and the cache can be deleted', async () => {
  const cache = cacheWithSupervisor();
  const path = fileWith('a.c', cPrinting());
  vi.stubEnv('GRUNDY_CACHE', cache);
  await builtAndJudged(path);
  const builds = join(cache, 'builds');
  expect(readdirSync(builds).map((key) => isStatic(join(builds, key, '.program')))).toEqual([true]);
  rmSync(cache, { recursive: true });
  expect(await builtAndJudged(path)).toEqual({ verdict: 'AC', compiled: true });
});

test('a project that contains the cache does not affect a build', async (context) => {
  await needs(context, 'go');
  const project = folderWith({ 'package.json': '{"type": "module"}', 'go.mod': 'module mine\ngo 1.16\n' });
  vi.stubEnv('GRUNDY_CACHE', cacheWithSupervisor(join(project, 'cache')));
  const go = 'package main\nimport "fmt"\nfunc same[T any](t T) T { return t }\nfunc main() { fmt.Println(same(42)) }';
  expect(await judgedOn('a.go', go)).toMatchObject({ verdict: 'AC' });
  expect(await judgedOn('a.js', 'require("console").log(42)', { sandbox: false })).toMatchObject({ verdict: 'AC' });
});

test("Go's standard packages are compiled once, and no solution gets into the shared copy", async (context) => {
  await needs(context, 'go');
  const cache = cacheWithSupervisor();
  vi.stubEnv('GRUNDY_CACHE', cache);
  // With -x, a CE's message lists the packages that were compiled.
  const options = configWith('languages: {go: {flags: -x}}');
  const printing = (value: string) => `package main\nimport "fmt"\nfunc main() { fmt.Println(${value}) }`;
  const { message } = await judgedOn('a.go', printing('oops'), options);
  expect(message?.match(/(?<=compile .* -p )\S+/g)).toEqual(['main']);

  const shared = () => readdirSync(join(cache, 'homes'), { recursive: true });
  const before = shared();
  expect(await judgedOn('a.go', printing('42'), options)).toMatchObject({ verdict: 'AC' });
  expect(shared()).toEqual(before);
});

test('a missing static library is remembered, but a submission cannot fake one', async () => {
  // This compiler's message starts with whether it was asked to link statically.
  const compiler = fileWith('my-cc', '#!/bin/sh\ngcc "$@" || { echo "$@" | grep -o -e -static; exit 1; }\n');
  chmodSync(compiler, 0o755);
  const withStaticFlags = (flags: string) =>
    configWith(`languages: {c: {compile: '${compiler} {source} -o {output}', static_flags: ${flags}}}`);
  const triesStatic = async (options) => (await judgedOn('a.c', 'oops', options)).message.startsWith('-static');

  const whole = withStaticFlags('-static');
  const liar = cPrinting('++bytes[n] + n', '#warning cannot find -lc\nchar bytes[3000000000];');
  expect(await judgedOn('a.c', liar, whole)).toMatchObject({ verdict: 'AC' });
  expect(await triesStatic(whole)).toBe(true);

  const lacking = withStaticFlags('-static -lno-such-library');
  expect(await triesStatic(lacking)).toBe(true);
  expect(await judgedOn('a.c', cPrinting(), lacking)).toMatchObject({ verdict: 'AC' });
  expect(await triesStatic(lacking)).toBe(false);
});

test("a toolchain's links are granted, except those to private files, shared folders and hidden ones", () => {
  const prefix = folderWith({ 'lib/own': '' });
  const outside = folderWith({ data: '', key: '' });
  const hidden = folderWith({ answer: '' });
  chmodSync(join(outside, 'key'), 0o600);
  chmodSync(outside, 0o755);
  const targets = [join(outside, 'data'), join(outside, 'key'), outside, join(hidden, 'answer'), 'own', 'nowhere'];
  targets.forEach((target, at) => symlinkSync(target, join(prefix, 'lib', `link-${at}`)));
  expect(findOutwardLinks(prefix, [hidden])).toEqual([join(prefix, 'lib/link-0')]);
});

test('a library that the flags name is linked', async () => {
  const source = cPrinting('ns_get16((unsigned char[]){0, n + 1})', '#include <arpa/nameser.h>');
  expect(await judgedOn('a.c', source, configWith('languages: {c: {flags: -lresolv}}'))).toMatchObject({
    verdict: 'AC',
  });
});

test.for(['c', 'cpp'])('a %s build with sanitizers runs, and reports what they find', async (id) => {
  const options = configWith(`languages: {${id}: {flags: '-fsanitize=address,undefined'}}`);
  expect(await judgedOn(`a.${id}`, cPrinting(), options)).toMatchObject({ verdict: 'AC' });
  expect(await judgedOn(`a.${id}`, cPrinting('few[n]', 'int few[40];'), options)).toMatchObject({
    verdict: 'RTE',
    tests: [{ stderr: expect.stringContaining('buffer-overflow') }],
  });
});

test('a compiler that is killed, or whose child is, gives JE and not CE', async () => {
  const folder = folderWith({
    killed: '#!/bin/sh\nkill $$\n',
    driver: '#!/bin/sh\nexec gcc -wrapper "${0%/*}/killed" "$@"\n',
  });
  for (const name of ['killed', 'driver']) {
    chmodSync(join(folder, name), 0o755);
    const options = configWith(
      `languages: {c: {compile: '${folder}/${name} {source} -o {output}', read: ['${folder}']}}`,
    );
    expect(await judgedOn('a.c', cPrinting(), options)).toMatchObject({
      verdict: 'JE',
      message: expect.stringContaining('killed from outside'),
    });
  }
  expect(await judgedOn('a.c', '#error gcc: fatal error: Killed signal terminated')).toMatchObject({ verdict: 'CE' });
});

test('a compile that never ends is CE', async () => {
  const source = 'constexpr long spin() { for (long a = 0;; a++) for (int b = 0; b < 99999; b++); }\nint a[spin()];';
  const options = configWith('languages: {cpp: {flags: -fconstexpr-ops-limit=9000000000000}}');
  const problem = await loadProblem(folderWith(ADD_ONE));
  const impatient = { ...problem, limits: { ...problem.limits, compileSeconds: 0.5 } };
  expect(await resultOf(judge(impatient, fileWith('a.cpp', source), options))).toMatchObject({
    verdict: 'CE',
    message: 'The compiler used more than 0.5 s of CPU time.',
  });
});
