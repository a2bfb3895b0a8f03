import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { execaSync } from 'execa';
import { expect, test } from 'vitest';
import { loadProblem, UsageError } from '../../../../checker/index.js';
import { type Files, fileWith, folderWith, writeFiles } from '../../../support/files.js';
import { judged, needs } from '../../../support/grundy.js';
import { data, ECHO, icpcPackage, LEGACY, NEW, OBEDIENT, verified } from '../../../support/packages.js';
import { cProgram, cSource, echo } from '../../../support/programs.js';

const ONE = data({ 'secret/1': 1 });
const namesOf = async (folder: string) => (await loadProblem(folder)).tests.stored.map(({ name }) => name);
const verdictsOf = async (folder: string, submission = echo()) =>
  (await judged(folder, submission, { all: true })).tests.map(({ verdict }) => verdict).join();

test.for(['legacy', '2023-07-draft', '2025-09'])('%s runs the samples, then 1, 10, 2', async (version) => {
  const tests = data({ 'secret/2': 2, 'secret/10': 10, 'secret/1': 1, 'secret/1x/a': 3, 'sample/z': 4 });
  const folder = icpcPackage(`problem_format_version: ${version}\n${LEGACY}`, tests);
  const { verdict, score, tests: results } = await judged(folder, echo());
  expect({ verdict, score }).toEqual({ verdict: 'AC', score: null });
  expect(results.map(({ name }) => name)).toEqual(['sample/z', 'secret/1', 'secret/10', 'secret/1x/a', 'secret/2']);
});

test('a test with a name that the format forbids is passed over, except in legacy', async () => {
  const tests = data({ 'secret/1': 1, 'secret/1 (copy)': 1 });
  expect(await namesOf(icpcPackage(NEW, tests))).toEqual(['secret/1']);
  expect(await namesOf(icpcPackage(LEGACY, tests))).toEqual(['secret/1', 'secret/1 (copy)']);
});

test.for<[Files, object]>([
  [{ 'problem.yaml': '' }, { memoryMib: 2048, compileSeconds: 60, toolSeconds: 60 }],
  [
    { 'problem.yaml': 'limits: {time_limit: 1.5, memory: 64, output: 2, code: 9, validation_time: 7}' },
    { timeSeconds: 1.5, memoryMib: 64, outputMib: 2, codeKib: 9, toolSeconds: 7 },
  ],
  [{ 'problem.yaml': '\ufefflimits:\r\n  time_limit: 3\r\n\r\n' }, { timeSeconds: 3 }],
  [{ 'problem.yaml': '', '.timelimit': '2.5\r\n' }, { timeSeconds: 2.5 }],
  [{ '.timelimit': '4' }, { timeSeconds: 4 }],
  [{ 'domjudge-problem.ini': "; ours\r\nname = A\r\ntimelimit='7'\r\n" }, { timeSeconds: 7 }],
])('limits are read from %j', async ([files, limits]) => {
  expect((await loadProblem(folderWith({ ...ONE, ...files }))).limits).toMatchObject(limits);
});

test('a legacy package takes its name from its statements', async () => {
  const folder = icpcPackage('', ONE, {
    'problem_statement/problem.tex': '\\problemname{Stones}\r\n',
    'problem_statement/problem.sv.tex': '\\problemname{$x^2$}\n%% plainproblemname: x^2\n',
  });
  expect((await loadProblem(folder)).names).toEqual({ en: 'Stones', sv: 'x^2' });
});

test('the default validator takes its options from the group, and from the test', async () => {
  const folder = icpcPackage(
    NEW,
    data({ 'sample/1': ['a', 'A'], 'secret/1': ['1.05', '1'], 'secret/2': ['0x1', '1'], 'secret/3': ['1.05', '1'] }),
    data({ 'secret/4': ['a', 'A'], 'secret/5': ['a  b', 'a b'], 'secret/6': ['+.1E1', '1.'] }),
    {
      'data/secret/test_group.yaml': 'output_validator_args: [float_tolerance, "0.1", case_sensitive]',
      'data/secret/3.yaml': 'output_validator_args: [float_absolute_tolerance, 0.01]',
      'data/secret/5.yaml': 'output_validator_args: [space_change_sensitive]',
    },
  );
  expect(await verdictsOf(folder)).toBe('AC,AC,WA,WA,WA,WA,AC');
});

test("in legacy, a group's tolerance follows the problem's and replaces it", async () => {
  const folder = icpcPackage(
    `${LEGACY}validator_flags: float_tolerance 0.1`,
    data({ 'secret/a/1': ['1.05', '1'], 'secret/b/deep/1': ['1.05', '1'] }),
    { 'data/secret/b/testdata.yaml': 'output_validator_flags: float_tolerance 1e-3' },
  );
  expect(await verdictsOf(folder)).toBe('AC,WA');
});

test('tests saved with CRLF or a BOM are as the clean ones', async () => {
  const folder = icpcPackage(NEW, { 'data/secret/1.in': '\ufeffa\r\nb\r\n', 'data/secret/1.ans': '\ufeff4\r\n' });
  expect(await verdictsOf(folder, cProgram('int n = 0; while (getchar() != EOF) n++; printf("%d", n);'))).toBe('AC');
});

test('a lone CR reaches the program, wherever a chunk ends', async () => {
  const long = `${'a'.repeat(65_535)}\r`;
  const folder = icpcPackage(NEW, {
    ...{ 'data/secret/1.in': 'a\rb\r\n\r', 'data/secret/1.ans': '2' },
    ...{ 'data/secret/2.in': `${long}${long}\n`, 'data/secret/2.ans': '1' },
  });
  const counter = cProgram('int n = 0; for (int c; (c = getchar()) != EOF;) n += c == 13; printf("%d", n);');
  expect(await verdictsOf(folder, counter)).toBe('AC,AC');
});

test.for([
  ['legacy', 'AC'],
  ['2023-07-draft', 'AC'],
  ['2025-09', 'OLE'],
])('in %s, 9 MB on stderr is %s', async ([version, verdict]) => {
  const folder = icpcPackage(`problem_format_version: ${version}\n${LEGACY}`, ONE);
  const noisy = cProgram('static char junk[9 << 20]; fwrite(junk, 1, sizeof junk, stderr); puts("1");');
  expect(await verdictsOf(folder, noisy)).toBe(verdict);
});

test('arguments reach the program as they are spelt', async () => {
  const folder = icpcPackage(NEW, data({ 'secret/1': '007 1.0 1000000000000000007' }), {
    'data/secret/1.yaml': 'args: [007, 1.0, 1000000000000000007]',
  });
  expect(await verdictsOf(folder, cProgram('while (*++argv) puts(*argv);'))).toBe('AC');
});

const PLANNED = {
  'generators/generators.yaml': 'data: {secret: {data: [{a: gen 1}, {b: {generate: gen, count: 2}}]}}',
};

test.for<[RegExp, string, Files]>([
  [/no tests in data\/secret\. Generate or add them/, NEW, {}],
  [/no tests in data\/secret\. Generate them with "bt generate"/, `${NEW}type: scoring`, PLANNED],
  [/no tests in data\/secret/, '', { 'submissions/accepted/echo.c': ECHO }],
  [/has 1 of the 3 tests in generators\/generators\.yaml/, NEW, { ...PLANNED, ...ONE }],
])(
  'a package that lacks secret tests is judged only on request, on its samples: %s',
  async ([message, yaml, files]) => {
    const folder = icpcPackage(yaml, data({ 'sample/1': 1 }), files);
    await expect(judged(folder, echo())).rejects.toThrow(message);
    await expect(verified(folder)).rejects.toThrow(message);
    expect((await judged(folder, echo(), { samples: true })).verdict).toBe('AC');
  },
);

test.for([
  ['special_compare', 'validation: custom', 'read n; test "$n" = 1 && exit 42; exit 43'],
  ['special_run', 'validation: custom interactive', 'echo 7; read n; test "$n" = 7 && exit 42; exit 43'],
  ['special_run', '', 'echo 7; read n; test "$n" = 7 && exit 42; exit 43'],
])("DOMjudge's export is judged with its %s, under %j", async ([key, yaml, script]) => {
  const folder = icpcPackage(yaml, data({ 'secret/1': ['1', 'unused'] }), {
    'domjudge-problem.ini': `timelimit='5'\n${key}='x'\n`,
    'output_validators/x/run': script,
  });
  expect(await verdictsOf(folder, cProgram('printf("%c\\n", getchar());'))).toBe('AC');
  expect(await verdictsOf(folder, cProgram('puts("0");'))).toBe('WA');
});

test('in 2025-09 a validator finds the submission and nothing else in its working folder', async (context) => {
  await needs(context, 'python');
  const script = 'seen=$(echo * $(grep -l mark *)); echo "$seen" > "$3judgemessage.txt"; : > junk; exit 43';
  const folder = icpcPackage(NEW, data({ 'secret/1': 1, 'secret/2': 2 }), { 'output_validator/run': script });
  const messages = async (file: string) => (await judged(folder, file, { all: true })).tests.map((one) => one.message);
  const large = cProgram(`/* mark ${'x'.repeat(70_000)} */`, 'mine.c');
  expect(await messages(large)).toEqual(['mine.c mine.c', 'mine.c mine.c']);
  expect(await messages(fileWith('mine.py', '# mark'))).toEqual(['mine.py mine.py', 'mine.py mine.py']);
});

test('a validator that asks for another pass of a single-pass problem is JE', async () => {
  const folder = icpcPackage(NEW, OBEDIENT, data({ 'secret/1': ['1', ': > "$3nextpass.in"; exit 42'] }));
  expect(await judged(folder, echo())).toMatchObject({ verdict: 'JE', message: expect.stringContaining('multi-pass') });
});

test.for([
  ['5000000 0.5', 1],
  ['500000 0.5 5000000.0', 0],
] as const)('verify warns where a tolerance forgives an integer: %s', async ([answer, count]) => {
  const folder = icpcPackage(`${LEGACY}validator_flags: float_tolerance 1e-6`, data({ 'secret/1': answer }));
  expect((await verified(folder)).findings.filter((line) => /warning: .*off by one/.test(line))).toHaveLength(count);
});

test('Node runs under the usual 2 GiB', async () => {
  expect(await verdictsOf(icpcPackage(NEW, ONE), fileWith('a.js', 'console.log(1)'))).toBe('AC');
});

test('a test gives its arguments and its files to that run alone', async () => {
  const folder = icpcPackage(NEW, data({ 'secret/1': ['', 'two words 7'], 'secret/2': ['', 'none -1'] }), {
    'data/secret/1.yaml': 'args: [two words]',
    'data/secret/1.files/sub/n.txt': '7',
  });
  const reader = cProgram(`int n = -1; FILE *file = fopen("sub/n.txt", "r"); if (file) fscanf(file, "%d", &n);
    printf("%s %d", argc == 2 ? argv[1] : "none", n);`);
  expect(await verdictsOf(folder, reader)).toBe('AC,AC');
});

test('a submission may write files only where the package allows it, and finds none left', async () => {
  const writer = cProgram('printf("%d", !fopen("left", "r") && fopen("left", "w"));');
  const tests = data({ 'secret/1': 1, 'secret/2': 1 });
  expect(await verdictsOf(icpcPackage(NEW, tests), writer)).toBe('WA,WA');
  expect(await verdictsOf(icpcPackage(`${NEW}allow_file_writing: true`, tests), writer)).toBe('AC,AC');
});

test('an included driver is built with the submission, with constants filled in', async () => {
  const folder = icpcPackage(`${NEW}constants: {k: 40}`, data({ 'secret/1': 42 }), {
    'include/c/driver.c': cSource('int solve(int); printf("%d", solve({{k}}));'),
    'include/cgmp/driver.c': 'not for plain C',
    'include/default/driver.c': 'not for C',
  });
  expect(await verdictsOf(folder, fileWith('a.c', 'int solve(int k) { return k + 2; }'))).toBe('AC');
});

test.for<[string, Files, string]>([
  ['a module', { 'lib.py': 'k = 1\nif __name__ == "__main__": print("own test")' }, 'import lib\nprint(lib.k)'],
  ['a driver', { '__main__.py': 'import mine\nprint(mine.k)' }, 'k = 1'],
])('Python starts at the right file when the package includes %s', async ([, files, source], context) => {
  await needs(context, 'python');
  const included = Object.entries(files).map(([name, text]) => ({ [`include/python3/${name}`]: text }));
  expect(await verdictsOf(icpcPackage(NEW, ONE, ...included), fileWith('mine.py', source))).toBe('AC');
});

test.for([
  [`${NEW}languages: [python3, java]`, 'only in: python, java'],
  ['limits: {time_limit: 5, code: 1}', 'limit of 1 KiB'],
])('%j gives CE', async ([yaml, message]) => {
  const result = await judged(icpcPackage(yaml, ONE), cProgram(`/* ${'x'.repeat(1024)} */`));
  expect(result).toMatchObject({ verdict: 'CE', message: expect.stringContaining(message) });
});

const group = (yaml: string) => ({ 'data/secret/testdata.yaml': yaml });

test.for<[string, string, Files]>([
  ['the type submit-answer', `${NEW}type: submit-answer`, {}],
  ['objective: min', 'type: scoring\ngrading: {objective: min}', {}],
  ['a grader flag that forgives', '', group('grader_flags: accept_if_any_accepted')],
  ['a static validator', NEW, { 'static_validator/run': '' }],
  ['static validation', NEW, group('static_validation_score: 5')],
  [
    'more than one output validator',
    'validation: custom',
    { 'output_validators/a.c': '', 'output_validators/b.c': '' },
  ],
  ['special_compare', '', { 'domjudge-problem.ini': 'special_compare = float' }],
])('%s is refused by name', async ([feature, yaml, files]) => {
  await expect(loadProblem(icpcPackage(yaml, ONE, files))).rejects.toThrow(new RegExp(`${feature}.* is not supported`));
});

const ALIASES = Array.from({ length: 9 }, (_, n) => `k${n + 1}: &k${n + 1} [${Array(9).fill(`*k${n}`).join()}]`);

test.for<[RegExp, string, Files]>([
  [/problem\.yaml:2: unknown key "limit"\. .*limits/, 'name: A\nlimit: {}', {}],
  [/problem_format_version/, 'problem_format_version: 2031-01', {}],
  [/both pass-fail and scoring/, `${NEW}type: [pass-fail, scoring]`, {}],
  [/needs an output validator/, `${NEW}type: interactive`, {}],
  [/must say "validation: custom"/, '', OBEDIENT],
  [/must say "validation: custom"/, '', { ...OBEDIENT, 'problem.yaml': null }],
  [/\.timelimit: expected a time limit/, '', { '.timelimit': '1,5' }],
  [/unknown option "float_tolerence"/, 'validator_flags: float_tolerence 1', {}],
  [/already set/, NEW, group('output_validator_args: [float_tolerance, 1, float_absolute_tolerance, 1]')],
  [/max_score: expected a number/, NEW, group('max_score: "100"')],
  [/score: expected a number/, NEW, { 'submissions/submissions.yaml': 'accepted: {score: all}' }],
  [/2\.in: it has no 2\.ans/, NEW, { 'data/secret/2.in': '' }],
  [/2\.ans: it has no 2\.in/, NEW, { 'data/secret/2.ans': '' }],
  [/2\.ans: it has no 2\.in/, NEW, { 'data/sample/2.ans': '' }],
  [/2\.in\.txt: it looks like part of a test/, NEW, { 'data/secret/2.in.txt': '' }],
  [/samples\/1\.in: .*belong in data\/sample or data\/secret/, NEW, data({ 'samples/1': 1 })],
  [/check\.cpp: .*"grundy: 1"/, LEGACY, { 'check.cpp': '' }],
  [/expected "key = value"/, LEGACY, { 'domjudge-problem.ini': 'timelimit: 3' }],
  [/problem\.yaml:1: .*"name:\\u00a0A"/, `name:\u00a0A\n${LEGACY}`, {}],
  [/unknown key "time_limit"/, LEGACY, { 'domjudge-problem.ini': 'time_limit = 3' }],
  [/1\.ans: saved as UTF-16/, NEW, { 'data/secret/1.ans': Buffer.from('\ufeff1', 'utf16le') }],
  [/no tests/, NEW, { 'data/secret/1.in': null, 'data/secret/1.ans': null }],
  [/no time limit.*--time-limit/, '', {}],
  [/limit of 64 KiB/, `# ${'x'.repeat(65_536)}`, {}],
  [/limit of 32/, `source: ${'['.repeat(40)}${']'.repeat(40)}`, {}],
  [/problem\.yaml/, `source: ${'['.repeat(60_000)}`, {}],
  [/alias count/, `k0: &k0 x\n${ALIASES.join('\n')}`, {}],
  [/16 nested folders/, NEW, { [`attachments/${'a/'.repeat(17)}x`]: '' }],
])('a faulty package is refused with %s', async ([message, yaml, files]) => {
  const folder = writeFiles(icpcPackage(yaml, ONE), files);
  const judging = judged(folder, echo());
  await expect(judging).rejects.toThrow(UsageError);
  await expect(judging).rejects.toThrow(message);
});

test('links work inside a package, and are refused where they leave it or have no end', async () => {
  const linked = (target: string, name: string) => {
    const folder = icpcPackage(NEW, ONE, { 'data/secret/2.ans': '1' });
    symlinkSync(target, join(folder, 'data/secret', name));
    return folder;
  };
  expect(await verdictsOf(linked('1.in', '2.in'))).toBe('AC,AC');
  await expect(loadProblem(linked(fileWith('private', '1'), '2.in'))).rejects.toThrow('leads out of the package');
  await expect(loadProblem(linked('.', 'again'))).rejects.toThrow('nested folders');
});

test('a FIFO in a package is refused, not waited for', async () => {
  const folder = folderWith();
  execaSync('mkfifo', [join(folder, 'problem.xml')]);
  await expect(loadProblem(folder)).rejects.toThrow('problem.xml: not a file');
});
