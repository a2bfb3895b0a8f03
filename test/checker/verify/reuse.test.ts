import { chmodSync, readdirSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { findProgram } from '../../../checker/base/find-program.js';
import { loadProblem } from '../../../checker/readers/load.js';
import { verify, type VerifyOptions } from '../../../checker/verify/verify.js';
import { cacheWithSupervisor, type Files, fileWith, writeFiles } from '../../support/files.js';
import { grundy } from '../../support/grundy.js';
import { data, ECHO, icpcPackage, NEW, verified } from '../../support/packages.js';
import { cSource } from '../../support/programs.js';
import { check, generator, RIGHT, smallProblem, submission } from './small-problem.js';

const SOUND_CHECK = `if (output.keyword('Yes', 'No') !== answer.word('the answer')) output.reject('wrong winner');`;
const TESTS = data({ 'sample/1': 1, 'secret/2': 2, 'secret/3': 3 });

/** By name, how many results each submission and each other audit had to make anew, where that is any. */
async function workOf(folder: string, changes: Files = {}, options: VerifyOptions = {}) {
  const { audits, submissions } = await verified(writeFiles(folder, changes), options);
  const parts = [...audits.filter(({ name }) => name !== 'submissions'), ...submissions];
  const counts = parts.map(({ name, results }) => [name, results ? results.total - results.cached : 0]);
  return Object.fromEntries(counts.filter(([, count]) => count > 0));
}

test('only what a change affects runs again', async () => {
  const folder = smallProblem({
    'check.ts': check(SOUND_CHECK),
    'submissions/wrong_answer/yes.c': `#include "word.h"\n${submission('puts(WORD);')}`,
    'submissions/wrong_answer/word.h': '#define WORD "Yes"',
  });
  const first = await verified(folder);
  const second = await verified(folder);
  expect(second.submissions.map(({ result }) => result)).toEqual(first.submissions.map(({ result }) => result));
  expect(await workOf(folder)).toEqual({});

  const both = (count: number) => ({ 'accepted/right.c': count, 'wrong_answer/yes.c': count });
  const edited = submission(`${RIGHT} return 0;`);
  expect(await workOf(folder, { 'submissions/accepted/right.c': edited })).toEqual({ 'accepted/right.c': 5 });
  expect(await workOf(folder, { 'submissions/accepted/right.c': submission(RIGHT) })).toEqual({});
  const header = { 'submissions/wrong_answer/word.h': '#define WORD "No"' };
  expect(await workOf(folder, header)).toEqual({ 'wrong_answer/yes.c': 5 });
  expect(await workOf(folder, { 'data/secret/a.in': '7\n' })).toMatchObject({ inputs: 2, ...both(1) });
  renameSync(join(folder, 'data/secret/a.in'), join(folder, 'data/secret/b.in'));
  expect(await workOf(folder)).toEqual({});
  expect(await workOf(folder, { 'generators/edge.ts': generator(1, 3, 303, 1e9) })).toMatchObject(both(1));
  expect(await workOf(folder, { 'statement/problem.en.md': 'Take stones.' })).toEqual({});
  expect(await workOf(folder, {}, { timeLimit: 1 })).toEqual(both(6));
  expect(await workOf(folder, { 'problem.yaml': 'grundy: 1\nlimits: { memory: 128 }' })).toEqual(both(6));
  expect(await workOf(folder, {}, { sandbox: false })).toMatchObject(both(6));
  expect(await workOf(folder, {}, { force: true })).toMatchObject({ generators: 1, reference: 1, ...both(6) });
});

test.for<[string, Files, RegExp]>([
  ['an answer', { 'data/secret/2.ans': '5\n' }, /echo\.c got WA on test secret\/2/],
  ["the checker's header", { 'output_validator/bound.h': '#define BOUND 2' }, /echo\.c got WA on test secret\/3/],
  ["a test's checker arguments", { 'data/secret/3.yaml': 'output_validator_args: [no]' }, /got WA on test secret\/3/],
  ["a test's files", { 'data/secret/2.files/extra': '1' }, /echo\.c got WA on test secret\/2/],
  ['an input validator', { 'input_validators/any.c': cSource('return 43;') }, /test sample\/1 is not valid/],
  ['an input', { 'data/secret/3.in': 'x\n' }, /test secret\/3 is not valid/],
  ['an invalid input', { 'data/invalid_input/a.in': '1\n' }, /no validator refuses invalid_input\/a/],
  ['a limit', { 'problem.yaml': NEW.replace('5}', '5, memory: 8}') }, /echo\.c got MLE/],
])('a change to %s of a package gives the new finding', async ([, changes, finding]) => {
  const folder = icpcPackage(NEW, TESTS, {
    'data/secret/2.files/extra': '0',
    'data/invalid_input/a.in': 'x\n',
    'input_validators/any.c': cSource('int n; return scanf("%d", &n) == 1 ? 42 : 43;'),
    'output_validator/bound.h': '#define BOUND 3',
    'output_validator/check.c': `#include "bound.h"\n${cSource(`int got, wanted; char more; fscanf(fopen(argv[2], "r"), "%d", &wanted);
      return scanf("%d %c", &got, &more) == 1 && got == wanted && got <= BOUND && argc == 4 ? 42 : 43;`)}`,
    'submissions/accepted/echo.c':
      cSource(`static volatile char big[16 << 20]; int n, extra = 0; FILE *file = fopen("extra", "r");
      for (int i = 0; i < sizeof big; i += 4096) big[i] = 1;
      if (file) fscanf(file, "%d", &extra);
      scanf("%d", &n); printf("%d", n + extra);`),
  });
  expect((await verified(folder)).findings).toEqual([]);
  expect((await verified(writeFiles(folder, changes))).findings).toContainEqual(expect.stringMatching(finding));
});

test.for<[string, Files, RegExp]>([
  ['what the check imports', { 'rule.ts': 'export const same = (a, b) => a !== b;' }, /right\.c got WA/],
  ['the reference', { 'reference.ts': `export default () => 'No';` }, /the stored answer of sample\/1 is wrong/],
  ['the rules', { 'rules.ts': `export const positions = () => [3]; export default () => 'Yes';` }, /^reference error/],
])('a change to %s gives the new finding', async ([, changes, finding]) => {
  const folder = smallProblem({
    'rule.ts': 'export const same = (a, b) => a === b;',
    'check.ts': `import { same } from './rule.js';
      ${check(`if (!same(output.word('a'), answer.word('a'))) output.reject('wrong');`)}`,
  });
  expect((await verified(folder)).findings).toEqual([]);
  expect((await verified(writeFiles(folder, changes))).findings).toContainEqual(expect.stringMatching(finding));
});

test('another flag or another compiler runs a submission again', async () => {
  const folder = icpcPackage(NEW, TESTS, { 'submissions/accepted/echo.c': ECHO });
  const compiler = fileWith('cc', '');
  const install = (comment: string) =>
    writeFileSync(compiler, `#!/bin/sh\n# ${comment}\nexec ${findProgram('gcc')} "$@"\n`);
  const configOf = (flags: string) => ({
    config: fileWith('config.yaml', `languages: { c: { compile: "${compiler} ${flags} {source} -o {output}" } }`),
    sandbox: false,
  });
  install('one');
  chmodSync(compiler, 0o755);
  await verified(folder, configOf('-O1'));
  expect(await workOf(folder, {}, configOf('-O1'))).toEqual({});
  expect(await workOf(folder, {}, configOf('-O0'))).toEqual({ 'accepted/echo.c': 3 });
  install('another');
  expect(await workOf(folder, {}, configOf('-O0'))).toEqual({ 'accepted/echo.c': 3 });
});

test('a too-slow solution is reused, and of unexpected failures only the first runs again', async () => {
  const endless = cSource('for (;;);');
  const folder = icpcPackage('limits: { time_limit: 0.05, time_multiplier: 1 }', TESTS, {
    'submissions/accepted/echo.c': ECHO,
    'submissions/time_limit_exceeded/slow.c': endless,
    'submissions/run_time_error/zero.c': cSource('abort();'),
    'submissions/accepted/zero.c': cSource('puts("0");'),
  });
  await verified(folder);
  const { submissions } = await verified(folder);
  expect(submissions.map(({ name, results }) => `${name} ${results.cached}`)).toEqual([
    'accepted/echo.c 3',
    'accepted/zero.c 2',
    'time_limit_exceeded/slow.c 3',
    'run_time_error/zero.c 3',
  ]);
});

test('a derived time limit needs no run of an unchanged submission', async () => {
  const folder = icpcPackage('problem_format_version: 2025-09', TESTS, { 'submissions/accepted/a.c': ECHO });
  const first = await verified(folder);
  const second = await verified(writeFiles(folder, { 'submissions/wrong_answer/b.c': cSource('puts("0");') }));
  expect(second.submissions.map(({ results }) => results.cached)).toEqual([3, 0]);
  expect(second.submissions[0].result).toEqual(first.submissions[0].result);
});

test("an interactive problem's results are reused with their dialogue", async () => {
  const folder = icpcPackage(`${NEW}type: interactive`, TESTS, {
    'output_validator/ask.c': cSource(
      'int n; puts("7"); fflush(stdout); return scanf("%d", &n) == 1 && n == 7 ? 42 : 43;',
    ),
    'submissions/wrong_answer/zero.c': cSource('int n; scanf("%d", &n); puts("0");'),
  });
  await verified(folder);
  const [{ result, results }] = (await verified(folder)).submissions;
  expect([results.cached, result.tests[0].dialogue]).toEqual([3, expect.stringContaining('7')]);
});

test('results are not kept if a test is written during the run', async () => {
  const folder = icpcPackage(NEW, TESTS, { 'submissions/accepted/late.c': `${ECHO}// ${Math.random()}` });
  const slowly = cSource('usleep(300000); return 42;');
  writeFiles(folder, { 'input_validators/slow.c': `#include <unistd.h>\n${slowly}` });
  for await (const event of verify(await loadProblem(folder)))
    if (event.type === 'auditing' && event.done === 1) writeFiles(folder, data({ 'sample/1': 1 }));
  expect(await workOf(folder)).toMatchObject({ 'accepted/late.c': 3 });
});

test('the report says what was cached, --force runs it all, and damaged results count as missing', async () => {
  const folder = smallProblem();
  const cache = cacheWithSupervisor();
  const printed = async (...flags: string[]) =>
    (await grundy(['verify', folder, ...flags], { env: { GRUNDY_CACHE: cache } })).stdout;
  expect(await printed()).not.toContain('Cached');
  writeFiles(folder, { 'submissions/wrong_answer/yes.c': submission('puts("Yes");') });
  expect(await printed()).toContain('Cached results: inputs, generators, answers, reference, submissions (5 of 10).');
  expect(await printed('--force')).not.toContain('Cached');
  for (const name of readdirSync(join(cache, 'verified'))) writeFileSync(join(cache, 'verified', name), '[1, {');
  expect(await printed()).toMatch(/: sound\n(?![^]*Cached)/);
});

test('a changed subtask gives new scores from the same runs, and new generator arguments run only their test', async () => {
  const yaml = (bound: number, args: string) => ({
    'problem.yaml': `grundy: 1\ngenerators: { say.c: { args: [${args}] } }
subtasks: [{ name: small, points: 40, where: n <= ${bound} }, { name: full, points: 60 }]`,
  });
  const folder = smallProblem({
    ...yaml(10, '"5"'),
    'generators/say.c': cSource('puts(argv[1]);'),
    'submissions/wrong_answer/small.c': submission(`if (n > 10) n++; ${RIGHT}`),
  });
  const outcome = async (changes: Files) => {
    const { result, results } = (await verified(writeFiles(folder, changes))).submissions[1];
    return [result.score, results.total - results.cached];
  };
  expect(await outcome({})).toEqual([40, 6]);
  expect(await outcome(yaml(300, '"5"'))).toEqual([0, 0]);
  expect(await outcome(yaml(10, '"8", "5"'))).toEqual([40, 1]);
});
