import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { UsageError } from '../../../../checker/base/errors.js';
import { loadProblem } from '../../../../checker/index.js';
import { type Files, fileWith, writeFiles } from '../../../support/files.js';
import { grundy, judged, needs } from '../../../support/grundy.js';
import { archiveOf, ECHO, verified } from '../../../support/packages.js';
import { descriptor, numbered, type Parts, polygonFiles, polygonPackage, solutions } from '../../../support/polygon.js';
import { cProgram, cSource, echo } from '../../../support/programs.js';
import { HEADER, printing, RELAY, validator } from '../../../support/testlib.js';

const solution = (expression: string) => fileWith('solution.c', printing(expression));
const MAIN = solutions({ 'main.c': 'main' });

test('a full package gives its names, limits and samples, and runs its tests by their numbers', async () => {
  const values = Array.from({ length: 11 }, (_, at) => at + 1);
  const names =
    '<names><name language="english" value="A &amp; B"/><name language="russian" value="&#x421;умма"/></names>';
  const tests = values.map((value) => `sample="${value === 2}"`);
  const archive = await archiveOf(polygonFiles({ tests, problem: names }, numbered(...values)), 'small-1$linux.zip');
  expect(await loadProblem(archive)).toMatchObject({
    names: { en: 'A & B', ru: 'Сумма' },
    limits: { timeSeconds: 5.5, memoryMib: 128 },
    statements: { samples: [{ name: '2' }] },
  });
  const result = await judged(archive, solution('n % 11'));
  expect(result).toMatchObject({ verdict: 'WA', message: 'wrong answer they differ', score: null });
  expect(result.tests.map(({ name }) => name)).toEqual(values.map(String));
});

test("a statement's examples are shown in place of the sample tests", async () => {
  const problem = '<statements><statement language="english" path="statements/english/problem.tex"/></statements>';
  const texts = { 'statements/english/problem.tex': '', 'statements/english/example.01': 'shown' };
  const { statements } = await loadProblem(polygonPackage({ tests: ['sample="true"'], problem }, numbered(1), texts));
  expect(statements.samples.map(({ input }) => readFileSync(input, 'utf8'))).toEqual(['shown']);
});

test('a package saved on Windows is as the clean one', async () => {
  const strict = validator('if (getchar() != 55 || getchar() != 10) quit(3, "FAIL");');
  const assets = `<validators><validator><source path="files\\valid.c"/></validator></validators>${MAIN}`;
  const files = polygonFiles({ assets }, numbered(7), { 'files/valid.c': strict, 'solutions/main.c': ECHO });
  const saved = Object.entries(files).map(([name, text]) => [name, `\ufeff${text.replaceAll('\n', '\r\n')}`]);
  expect(await verified(await archiveOf(Object.fromEntries(saved)))).toMatchObject({ ok: true, findings: [] });
});

const GENERATORS = {
  files: `<executables>${['length', 'many'].map((name) => `<executable><source path="files/${name}.c"/></executable>`).join('')}</executables>`,
  assets: MAIN,
};
const PROGRAMS = {
  'files/length.c': cSource('printf("%d\\n", 100 * (argc - 1) + (int)strlen(argv[1]));'),
  'files/many.c': cSource('for (int i = 1; i < argc; i++) fprintf(fopen(argv[i], "w"), "%s0\\n", argv[i]);'),
  'solutions/main.c': printing('2 * n'),
};

test('tests that are not there are made by the script, and answered by the main solution', async () => {
  const tests = ['cmd="length &quot;a b&quot; c"', '', 'cmd="many 3 4" from-file="3"', 'cmd="many 3 4" from-file="4"'];
  const folder = polygonPackage({ tests, ...GENERATORS }, PROGRAMS, { 'tests/02': '7\n' });
  const result = await judged(folder, solution('0'), { all: true });
  expect(result.tests.map(({ name, input, expected }) => `${name}: ${input}${expected}`)).toEqual([
    '1: 203\n406\n',
    '2: 7\n14\n',
    '3: 30\n60\n',
    '4: 40\n80\n',
  ]);
});

test.for<[string, Files, RegExp]>([
  ['cmd="length"', {}, /length\.c: .*SIGSEGV.*test 1/],
  ['cmd="many 2" from-file="1"', {}, /many\.c: it wrote no file 1/],
  ['cmd="length a"', { 'solutions/main.c': cSource('return 1;') }, /main\.c: .*status 1/],
])('a script that fails is JE: %s', async ([line, files, message]) => {
  const result = await judged(polygonPackage({ tests: [line], ...GENERATORS }, PROGRAMS, files), echo());
  expect(result).toMatchObject({ verdict: 'JE', message: expect.stringMatching(message) });
});

test('a link that a generator leaves is not followed', async () => {
  const link = { 'files/many.c': cSource(`symlink("${fileWith('private', '5\n')}", "1");`) };
  const folder = polygonPackage({ tests: ['cmd="many" from-file="1"'], ...GENERATORS }, PROGRAMS, link);
  expect(await judged(folder, echo())).toMatchObject({ verdict: 'JE', tests: [] });
});

test('an interactive answer is what the interactor writes down of the main solution', async () => {
  const assets = `<interactor><source path="files/relay.c"/></interactor>${MAIN}`;
  const folder = polygonPackage({ assets }, PROGRAMS, { 'files/relay.c': RELAY, 'tests/01': '4\n' });
  expect((await judged(folder, solution('8'))).verdict).toBe('AC');
  expect((await judged(folder, solution('4'))).message).toBe('wrong answer they differ');
  expect((await judged(folder, solution('-8'))).message).toBe('wrong answer negative');
});

test('named files take the place of the streams, for the main solution too', async () => {
  const main = cSource('freopen("a.in", "r", stdin); freopen("a.out", "w", stdout); putchar(getchar());');
  const parts = { judging: 'input-file="a.in" output-file="a.out"', assets: MAIN };
  const folder = polygonPackage(parts, { 'tests/01': '4\n', 'solutions/main.c': main });
  expect((await judged(folder, `${folder}/solutions/main.c`)).verdict).toBe('AC');
  expect((await judged(folder, cProgram('puts("4");'))).verdict).toBe('WA');
  const stress = ['stress', folder, fileWith('copy.c', main), '--input', 'n:1..9', '--runs', '5', '--json'];
  for (const flags of [[], ['--reference', fileWith('other.c', main)]])
    expect(JSON.parse((await grundy([...stress, ...flags])).stdout)).toMatchObject({ verdict: 'AC', runs: 5 });
});

test('%I64d means a 64-bit integer in a generator and in the main solution', async () => {
  const folder = polygonPackage({ tests: ['cmd="length"'], ...GENERATORS }, PROGRAMS, {
    'files/length.c': cSource('printf("%I64d\\n", 5000000000LL);'),
    'solutions/main.c': cSource('long long n; scanf("%I64d", &n); printf("%012I64u\\n", 2 * n);'),
  });
  const { tests } = await judged(folder, solution('0'));
  expect(tests).toMatchObject([{ input: '5000000000\n', expected: '010000000000\n' }]);
});

test.for([
  ['cpp.gcc14-64-msys2-g++23', 'if consteval {} else { puts("4"); }', 'AC'],
  ['cpp.g++17', 'int concept = 4; printf("%d", concept);', 'AC'],
])('a source of the type %s is built to that standard', async ([type, body, verdict]) => {
  const assets = `<solutions><solution tag="main"><source path="main.cpp" type="${type}"/></solution></solutions>`;
  const folder = polygonPackage({ assets }, { 'tests/01': '4\n', 'main.cpp': cSource(body) });
  expect((await judged(folder, echo())).verdict).toBe(verdict);
});

test.for([
  ['pas.fpc', 'main.pas', 'var n: integer; begin write(sizeof(n)) end.', 'pascal'],
  ['python.pypy3-64', 'main.py', 'import __pypy__; print(4)', 'pypy'],
])('a source of the type %s is run in that dialect', async ([type, name, source, language], context) => {
  await needs(context, language);
  const assets = `<solutions><solution tag="main"><source path="${name}" type="${type}"/></solution></solutions>`;
  const folder = polygonPackage({ assets }, { 'tests/01': '4\n', [name]: source });
  expect((await judged(folder, echo())).verdict).toBe('AC');
});

test('a generator in Python 2 is not run by Python 3', async () => {
  const files = '<executables><executable><source path="gen.py" type="python.2"/></executable></executables>';
  const folder = polygonPackage({ tests: ['cmd="gen"'], files, assets: MAIN }, PROGRAMS, { 'gen.py': 'print(1/2)' });
  await expect(judged(folder, echo())).rejects.toThrow(/gen\.py: .*python2/);
});

test('a generator opens any resource, a checker those meant for it, and a change of one counts', async () => {
  const uses = '<stages><stage name="run"/></stages><assets><asset name="checker"/></assets>';
  const files = `<resources><file path="files/n.txt"/><file path="files/ok.txt">${uses}</file></resources>`;
  const folder = polygonPackage({ tests: ['cmd="length"'], assets: MAIN, files: files + GENERATORS.files }, PROGRAMS, {
    'files/length.c': cSource('putchar(fgetc(fopen("n.txt", "r")));'),
    'files/check.c': cSource('return fopen("ok.txt", "r") ? 1 : 3;'),
    'files/ok.txt': '',
  });
  for (const n of ['3', '4']) {
    const { tests } = await judged(writeFiles(folder, { 'files/n.txt': n }), echo());
    expect(tests).toMatchObject([{ verdict: 'WA', input: n }]);
  }
});

test("a checker is told a test's group, unless its testlib is too old to take it", async () => {
  const asks = cSource('return strcmp(argv[6], "--group") || strcmp(argv[7], "a");');
  const parts = { tests: ['group="a"', 'group="b"'] };
  const verdicts = async (files: Files) =>
    (await judged(polygonPackage(parts, numbered(1, 2), files), echo())).tests.map(({ verdict }) => verdict);
  expect(await verdicts({})).toEqual(['AC', 'AC']);
  expect(await verdicts({ 'files/check.c': asks })).toEqual(['AC', 'WA']);
  expect(await verdicts({ 'files/testlib.h': `${HEADER}// "--group": validator.setGroup` })).toEqual(['AC', 'AC']);
  const throughHeader = {
    'files/testlib.h': '#define getGroup() argv[7]\n#define IS_FIRST (*getGroup() == 97)\n',
    'files/check.c': `#include "testlib.h"\n${cSource('return !IS_FIRST;')}`,
  };
  expect(await verdicts(throughHeader)).toEqual(['AC', 'WA']);
});

test("verify holds each solution to its tag, and to a group's", async () => {
  const tags = {
    'right.c': 'main',
    'wrong.c': 'wrong-answer',
    'crash.c': 'rejected',
    'also-right.c': 'time-limit-exceeded',
    'also-crash.c': 'presentation-error',
    'unused.c': 'do-not-run',
    'old.hs': 'accepted',
  };
  const sources = { right: ECHO, wrong: printing('1'), crash: cSource('abort();') };
  const files = Object.keys(tags).map((name) => ({ [`solutions/${name}`]: sources[/\w+(?=\.)/.exec(name)[0]] ?? '' }));
  const extra = '<extra-tags><extra-tag testset="tests" group="b" tag="accepted"/></extra-tags>';
  const assets = solutions(tags) + solutions({ 'wrong.c': 'rejected' }, extra);
  const folder = polygonPackage({ tests: ['group="a"', 'group="b"'], assets }, numbered(1, 2), ...files);
  expect((await verified(folder)).findings.filter((line) => line.startsWith('submissions'))).toEqual([
    'submissions error: time-limit-exceeded/also-right.c got TLE on no test',
    expect.stringContaining('error: presentation-error/also-crash.c got RTE on test a/1'),
    'submissions warning: do-not-run/unused.c was skipped: the package expects no verdict of it',
    expect.stringContaining('warning: accepted/old.hs was skipped: '),
    'submissions error: rejected/wrong.c got WA on test b/2: wrong answer they differ',
  ]);
});

const ownTests = (folder: string, verdicts: string[]) => `<testset>
  <input-path-pattern>${folder}/%d</input-path-pattern>
  <output-path-pattern>${folder}/%d.o</output-path-pattern>
  <answer-path-pattern>${folder}/%d</answer-path-pattern>
  <tests>${verdicts.map((verdict) => `<test verdict="${verdict}"/>`).join('')}</tests></testset>`;

test("verify tells the validator a test's group, and runs the validator's and the checker's own tests", async () => {
  const small = validator('if (readInt(inf) > (argc == 5 && *argv[4] == 98 ? 99 : 9)) quit(3, "FAIL too large");');
  const probes = ownTests('own', ['valid', 'invalid', 'invalid']);
  const parts = (group: string) => ({
    tests: [`group="${group}"`],
    assets: `<validators><validator><source path="files/small.c"/>${probes}</validator></validators>`,
    checker: ownTests('own', ['ok', 'wrong-answer', 'ok']),
  });
  const files = { 'own/1': '1', 'own/1.o': '1', 'own/2': '10', 'own/2.o': '1', 'own/3': '3', 'own/3.o': '1' };
  const errors = async (group: string) =>
    (await verified(polygonPackage(parts(group), numbered(50), files, { 'files/small.c': small }))).findings.filter(
      (line) => line.includes(' error: '),
    );
  expect(await errors('a')).toEqual([expect.stringMatching(/test a\/1 is not valid: .*too large/)]);
  expect(await errors('b')).toEqual([
    'validators error: no validator refuses validator test 3',
    'validators error: the check rejects checker test 3: wrong answer they differ',
  ]);
});

const GRADER = '<resources><file path="grader.c"><assets><asset name="solution"/></assets></file></resources>';
const edited = (from: string, to: string): Files => ({ 'problem.xml': descriptor().replace(from, to) });

test.for<[string, Parts, Files?]>([
  ['a run-count above 1', { judging: 'run-count="2"' }],
  ['a grader that is compiled with the solutions', { files: GRADER }],
  ['a scorer', { assets: '<scorer/>' }],
  ['a checker of type ejudge', {}, edited('type="testlib"', 'type="ejudge"')],
  [
    'an input-file with an interactor',
    { judging: 'input-file="a"', assets: '<interactor><source path="a"/></interactor>' },
  ],
  [
    'the points policy best',
    { tests: ['points="1"'], testset: '<groups><group name="a" points-policy="best"/></groups>' },
  ],
])('%s is refused by name', async ([feature, parts, files = {}]) => {
  await expect(loadProblem(polygonPackage(parts, numbered(1), files))).rejects.toThrow(`${feature} is not supported`);
});

test.for<[RegExp, Parts, Files?]>([
  [/problem\.xml:\d+:\d+: unexpected close tag/, { problem: '<open>' }],
  [/not a Polygon package/, {}, { 'problem.xml': '<contest/>' }],
  [/DOCTYPE/, {}, edited('<problem ', '<!DOCTYPE a [<!ENTITY b "c">]><problem ')],
  [/nested deeper than the limit of 32/, { problem: '<a>'.repeat(100_000) + '</a>'.repeat(100_000) }],
  [/limit of 8 MiB/, { problem: ' '.repeat(8 << 20) }],
  [/leads out of the package/, {}, edited('tests/%02d<', '../%02d<')],
  [/plain name/, { judging: 'output-file="../a"' }],
  [/time-limit must be a number/, {}, edited('5500', '5,5')],
  [/no testset called "tests"/, {}, edited('name="tests"', 'name="other"')],
  [/test-count is 2/, {}, edited('<test-count>1', '<test-count>2')],
  [/no tests/, { tests: [] }],
  [/input of test 2 is missing/, { tests: ['', ''] }],
  [/"gen", which is not among its executables/, { tests: ['', 'cmd="gen 1"'] }],
  [/no main solution/, {}, { 'tests/01.a': null }],
  [/01\.a: saved as UTF-16/, {}, { 'tests/01.a': Buffer.from('\ufeff1', 'utf16le') }],
  [/check\.c: no such file/, {}, { 'files/check.c': null }],
])('a faulty package is refused with %s', async ([message, parts, files = {}]) => {
  const judging = judged(writeFiles(polygonPackage(parts, numbered(1)), files), echo());
  await expect(judging).rejects.toThrow(UsageError);
  await expect(judging).rejects.toThrow(message);
});
