import { cpSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadProblem } from '../../../../checker/index.js';
import { computeOutputLimit } from '../../../../checker/run/run-limits.js';
import { fileWith, folderWith, writeFiles } from '../../../support/files.js';
import { grundy, judged } from '../../../support/grundy.js';
import { hashesOf, INFO, libraryChecker } from '../../../support/library-checker.js';
import { cSource } from '../../../support/programs.js';
import { printing } from '../../../support/testlib.js';
import { program, startOwnSite } from '../../server/fixtures.js';

const RIGHT = fileWith('right.c', printing('2 * n'));
const WRONG = fileWith('wrong.c', printing('n > 500 ? 0 : 2 * n'));
const BROKEN = 'this does not compile';

test('its tests are generated with params.h and common/, and nothing is written into the checkout', async () => {
  const { repository, problem } = libraryChecker({
    'params.h': '#define N_MAX 5LL // from an older info.toml\n',
    'common/own.h': '',
  });
  const before = readdirSync(repository, { recursive: true });
  const { verdict, tests } = await judged(problem, join(problem, 'sol/correct.cpp'));
  expect([verdict, ...tests.map(({ name }) => name)]).toEqual(['AC', 'example_00', 'steps_00', 'steps_01']);
  expect((await judged(problem, WRONG)).tests.at(-1)).toMatchObject({ verdict: 'WA', input: '1000\n' });
  expect((await judged(problem, WRONG, { samples: true })).verdict).toBe('AC');
  expect((await loadProblem(problem)).limits).toMatchObject({ timeSeconds: 2, memoryMib: 1024 });
  expect(readdirSync(repository, { recursive: true })).toEqual(before);
});

test.for([
  ['steps_01.in', { '../../common/random.h': '#define STEP 11\n' }],
  ['steps_00.in', { 'info.toml': INFO.replace('1_000', '999') }],
  ['example_00.in', { 'gen/example_00.in': '8\n' }],
  ['example_00.out', { 'twice.hpp': 'static int twice(int n) { return 3 * n; }\n' }],
] as const)('a wrong hash of %s is a judge error', async ([file, changes]) => {
  const { verdict, message } = await judged(libraryChecker(changes).problem, RIGHT);
  expect([verdict, message]).toEqual(['JE', expect.stringContaining(`hash.json: the hash of ${file} differs`)]);
});

test('what generate.py left is used only where its hash is right', async () => {
  const inputs = { 'in/steps_00.in': '1000\n', 'in/steps_01.in': '990\n', 'out/example_00.out': '14\n' };
  const made = { ...inputs, 'out/steps_00.out': '2000\n', 'out/steps_01.out': '1980\n' };
  const unbuildable = libraryChecker({ ...made, 'gen/steps.cpp': BROKEN, 'sol/correct.cpp': BROKEN });
  expect((await judged(unbuildable.problem, RIGHT)).verdict).toBe('AC');
  const stale = libraryChecker({ ...made, 'in/steps_00.in': '1\n', 'out/steps_01.out': '5\n', 'in/old_00.in': '' });
  expect(await judged(stale.problem, RIGHT)).toMatchObject({ verdict: 'AC', tests: { length: 3 } });
  await expect(loadProblem(join(stale.problem, 'in'))).rejects.toThrow('these tests belong to the problem');
});

test('a checkout with CRLF and byte order marks has the same tests', async () => {
  const { problem } = libraryChecker();
  for (const name of ['info.toml', 'hash.json', 'gen/example_00.in'])
    writeFiles(problem, { [name]: `\ufeff${readFileSync(join(problem, name), 'utf8').replaceAll('\n', '\r\n')}` });
  expect((await judged(problem, RIGHT)).verdict).toBe('AC');
});

test('the output limit is generous for a short answer, and grows with a very long one', async () => {
  const { limits } = await loadProblem(libraryChecker().problem);
  expect([10, 320 * 2 ** 20].map((bytes) => computeOutputLimit(limits, bytes) / 2 ** 20)).toEqual([256, 640]);
});

test('parameters keep their types and all their digits', async () => {
  const params = 'BIG = 1_000_000_000_000_000_007\nWHOLE = 1.0\nSMALL = 1e-9\nWORD = "ab"\n';
  const { headers } = (await loadProblem(libraryChecker({ 'info.toml': INFO + params }).problem)).build;
  expect(Object.values(headers!.generated)[0].split('\n').slice(1, -1)).toEqual([
    '#define BIG (long long)1000000000000000007',
    '#define WHOLE 1.0',
    '#define SMALL 1e-9',
    '#define WORD "ab"',
  ]);
});

test('verify holds each solution to its expectation, and builds a function with the grader', async () => {
  const listed = { wa: 'expect = "WA"', crash: 'allow_re = true', func: 'function = true', lucky: 'expect = "TLE"' };
  const entries = Object.entries(listed).map(([name, rule]) => `[[solutions]]\nname = "${name}.cpp"\n${rule}\n`);
  const { problem } = libraryChecker({
    'info.toml': INFO + entries.join(''),
    'sol/wa.cpp': printing('n'),
    'sol/crash.cpp': cSource('abort();'),
    'sol/lucky.cpp': printing('2 * n'),
    'sol/func.cpp': '#include "solve.hpp"\n// It has no main.\nint solve(int n) { return n + n; }\n',
    'grader/solve.hpp': 'int solve(int n);\n',
    'grader/grader.cpp': `#include "random.h"\n#include "solve.hpp"\n${printing('solve(n)')}`,
  });
  const { submissions } = JSON.parse((await grundy(['verify', problem, '--json'])).stdout);
  expect(submissions.map(({ name, result, surprise }) => [name, result.verdict, surprise])).toEqual([
    ['sol/correct.cpp', 'AC', undefined],
    ['sol/wa.cpp', 'WA', undefined],
    ['sol/crash.cpp', 'RTE', undefined],
    ['sol/func.cpp', 'AC', undefined],
    ['sol/lucky.cpp', 'AC', 'got TLE on no test'],
  ]);
  expect((await judged(problem, fileWith('mine.cpp', 'int solve(int n) { return n; }'))).verdict).toBe('WA');
});

test('verify runs the verifier', async () => {
  const hashes = hashesOf({ example_00: 1001, steps_00: 1000, steps_01: 990 });
  const { problem } = libraryChecker({ 'gen/example_00.in': '1001\n', 'hash.json': hashes });
  expect(await grundy(['verify', problem])).toMatchObject({ exitCode: 1, stdout: expect.stringMatching(/verifier/) });
});

test("a submission can't include the model solution or its headers", async () => {
  const { repository, problem } = libraryChecker();
  writeFiles(repository, { 'mine.cpp': `#include "math/twice/twice.hpp"\n${printing('twice(n)')}` });
  expect((await judged(problem, join(repository, 'mine.cpp'))).verdict).toBe('CE');
});

test('show, generate, infer and stress take it, and export refuses it', async () => {
  const { problem } = libraryChecker();
  const cwd = folderWith();
  const run = (command: string, ...words: string[]) => grundy([command, problem, ...words], { cwd });
  expect((await run('show')).stdout).toMatch(/Statement\n+Print twice N, up to 1000\.\n+example_00\n.*7\n.*14$/);
  expect((await run('show', '--lang', 'ja')).stdout).toMatch(/問題文\n+N の 2 倍/);
  await run('generate', '--out', 'tests');
  expect(readFileSync(join(cwd, 'tests/steps_01.ans'), 'utf8')).toBe('1980\n');
  expect((await run('infer')).exitCode).toBe(0);
  const { counterexample } = JSON.parse((await run('stress', WRONG, '--seed', '1', '--json')).stdout);
  expect(counterexample).toMatchObject({ input: '501\n', validity: 'validator' });
  expect((await run('export', '--out', 'package')).stderr).toContain("can't be exported");
});

test('a server keeps it, with the common headers', async (context) => {
  const { repository } = libraryChecker();
  const site = await startOwnSite(context, [], join(repository, 'math'));
  rmSync(repository, { recursive: true });
  expect(JSON.stringify(await site.admin.get('problems/twice'))).toContain('Print twice $N$, up to $1000$.');
  const submission = { ...program('AC', { problem: 'twice' }), language: 'c', source: printing('2 * n') };
  expect((await site.admin.submitAndWait(submission)).verdict).toBe('AC');
});

test.for([
  [{ 'info.toml': `interactive = true\n${INFO}` }, 'unknown key "interactive"'],
  [{ 'info.toml': INFO.replace('2.0', '2.0.') }, 'info.toml:2: '],
  [{ 'info.toml': INFO.replace('2.0', '0') }, 'timelimit must be above 0'],
  [{ 'info.toml': INFO.replace('steps.cpp', 'steps.py') }, 'the generator steps.py'],
  [{ 'info.toml': `checker = "../../x.cpp"\n${INFO}` }, "checker: expected a path below the problem's folder"],
  [{ 'info.toml': INFO.replace('number = 2', 'number = 3') }, 'it lacks steps_02.in'],
  [{ 'info.toml': INFO.replace('number = 2', 'number = 1') }, 'it lists steps_01.in'],
  [{ 'hash.json': '[' }, 'expected a JSON object'],
  [{ 'gen/example_00.in': null }, 'example_00.in: no such file'],
  [{ 'sol/correct.cpp': null }, 'correct.cpp: no such file'],
] as const)('a faulty problem is refused: %#', async ([changes, message]) => {
  await expect(loadProblem(libraryChecker(changes).problem)).rejects.toThrow(message);
});

test('out of its repository, it needs a copy of common/', async () => {
  const { repository, problem } = libraryChecker();
  const copy = join(folderWith(), 'a/b/twice');
  cpSync(problem, copy, { recursive: true });
  await expect(loadProblem(copy)).rejects.toThrow('it needs the common/ folder');
  cpSync(join(repository, 'common'), join(copy, 'common'), { recursive: true });
  expect((await judged(copy, RIGHT)).verdict).toBe('AC');
});
