import { expect, test } from 'vitest';
import { loadProblem } from '../../../../checker/index.js';
import { type Files, folderWith } from '../../../support/files.js';
import { grundy, judged } from '../../../support/grundy.js';
import { archiveOf, data, ECHO, icpcPackage, LEGACY, verified } from '../../../support/packages.js';
import { cProgram, cSource, echo, echoTests } from '../../../support/programs.js';
import { checker, HEADER, interactor, printing } from '../../../support/testlib.js';

/** Tests that an echo passes, except those whose names are in `failed`. */
function testsNamed(names: string, failed = ''): Files {
  const files = names.split(' ').map((name) => ({
    [`${name}.in`]: '1\n',
    [`${name}.out`]: failed.split(' ').includes(name) ? '2\n' : '1\n',
  }));
  return Object.assign({}, ...files);
}

const configured = (yaml: string, files: Files = echoTests(1)) => folderWith({ 'config.yaml': yaml, ...files });

function exported(testdata: Files, folder = ''): Files {
  const files = {
    'problem.yaml': 'pid: P1\nowner: 2\ntitle: 回声\ntag: []\nnSubmit: 3\n',
    'problem_zh.md': '输出这个数。',
    ...Object.fromEntries(Object.entries(testdata).map(([name, text]) => [`testdata/${name}`, text])),
  };
  return Object.fromEntries(Object.entries(files).map(([name, text]) => [folder + name, text]));
}

const cases = (names: string) =>
  `cases: [${names.split(' ').map((name) => `{input: ${name}.in, output: ${name}.out}`)}]`;

test.for<[string, string, string, string]>([
  ['tests share 100, and the last get the remainder', 'time: 1s', 'a1 a2 a10', 'a10: 66/100'],
  ['top-level cases add up', cases('c b a'), 'a b c', 'c: 67/100'],
  [
    'a case may have its own score',
    'cases: [{input: a.in, output: a.out, score: 10}, {input: b.in, output: b.out}]',
    'a b',
    'a: 90/100',
  ],
  ['names give subtasks', 'time: 1s', '1_1 1_2 s2-1 10_1', '1_2: 0/33 33/33 34/34'],
  [
    'found cases go into declared subtasks',
    'subtasks: [{id: 1, score: 10}, {id: 2, type: sum, cases: []}]',
    '1_1 2_1 2_2',
    '2_1: 10/10 45/90',
  ],
  ['a name with no number is judged', 'time: 1s', '1 hack', 'hack: 50/100'],
  ['min is the default', `subtasks: [{score: 40, ${cases('a b')}}, {${cases('c')}}]`, 'a b c', 'b: 0/40 60/60'],
  ['max takes the best case', `subtasks: [{type: max, ${cases('a b')}}]`, 'a b', 'a: 100/100'],
  [
    'dependencies go by id, and are transitive',
    `subtasks: [{id: 7, if: [5], ${cases('c')}}, {id: 5, if: [2], ${cases('b')}}, {id: 2, ${cases('a')}}, {id: 9, ${cases('d')}}]`,
    'a b c d',
    'a: 0/25 0/25 0/25 25/25',
  ],
  [
    'a case may be in several subtasks',
    `subtasks: [{score: 10, ${cases('a')}}, {score: 20, ${cases('a b')}}, {score: 70, type: sum, ${cases('a b')}}]`,
    'a b',
    'b: 10/10 0/20 35/70',
  ],
])('%s', async ([, yaml, names, outcome]) => {
  const [failed, groups] = outcome.split(': ');
  const folder = configured(yaml, testsNamed(names, failed));
  for (const all of [false, true]) {
    const result = await judged(folder, echo(), { all });
    expect(result.groups.map(({ score, maxScore }) => `${score}/${maxScore}`).join(' ')).toBe(groups);
    expect(result).toMatchObject({ verdict: 'WA', maxScore: 100 });
  }
});

test.for([
  ['input1.txt', 'output1.txt'],
  ['input/input1.txt', 'output/output1.txt'],
  ['SUM.IN1', 'SUM.OU1'],
  ['1.in.txt', '1.ans.txt'],
  ['I.1', 'O.1'],
  ['sum.in.1', 'sum.out.1'],
  ['data/secret/big/1.in', 'data/secret/big/1.ans'],
  ['data/1_large.in', 'data/1_large.ans'],
])('%s is found with %s', async ([input, answer]) => {
  const folder = configured('time: 1s', { [input]: '1', [answer]: '1', 'notes.txt': '' });
  expect((await loadProblem(folder)).tests.stored).toMatchObject([
    { input: `${folder}/${input}`, answer: `${folder}/${answer}` },
  ]);
});

test("a case's limits replace its subtask's, which replace the problem's", async () => {
  const yaml = `\ufefftime: 1500\r\nmemory: 1G\r\nlangs: [cc.cc14o2, cc, py.py3]\r\ntime_limit_rate: {py.py3: 3, java: 2}
subtasks:
  - {${cases('a')}}
  - {time: 0.5s, memory: 65536KB, cases: [{input: b.in, output: b.out}, {input: c.in, output: c.out, time: 200ms, memory: 32}]}`;
  const { limits, tests, build } = await loadProblem(configured(yaml, testsNamed('a b c')));
  expect(tests.stored.map(({ settings }) => settings.limits ?? limits)).toMatchObject([
    { timeSeconds: 1.5, memoryMib: 1024, timeFactors: { python: 3, java: 2 } },
    { timeSeconds: 0.5, memoryMib: 64 },
    { timeSeconds: 0.2, memoryMib: 32 },
  ]);
  expect(build.languages).toEqual(['cpp', 'python']);
});

test('an exported problem needs no config.yaml, and is judged without the tests that Hydro skips', async () => {
  const files = { ...exported(testsNamed('1 2 spare', 'spare'), '12/'), '12/std/std.c': ECHO };
  const archive = await archiveOf(files);
  expect(await loadProblem(archive)).toMatchObject({
    names: { zh: '回声' },
    limits: { timeSeconds: 1, memoryMib: 256 },
  });
  expect(await judged(archive, echo())).toMatchObject({ verdict: 'AC', score: 100 });
  const { ok, findings, submissions } = await verified(archive);
  expect({ ok, submissions }).toMatchObject({ ok: true, submissions: [{ name: 'std/std.c' }] });
  expect(findings).toContainEqual(expect.stringMatching(/spare.in is not judged/));
});

test("an ICPC package that holds a config.yaml is not taken for Hydro's", async () => {
  const folder = icpcPackage(LEGACY, data({ 'secret/1': 1 }), { 'config.yaml': 'time: 1s' });
  expect((await loadProblem(folder)).origin.format).toBe('icpc');
});

test('show and stress take a Hydro problem, and export refuses it', async () => {
  const cwd = folderWith({
    ...exported({ ...echoTests(1, 2, 30), 'std.c': ECHO }, 'p/'),
    'my.c': printing('n == 7 ? 0 : n'),
  });
  const run = (command: string) => grundy(command.split(' '), { cwd });
  expect((await run('show p')).stdout).toMatch(/回声.*输出这个数/s);
  expect(JSON.parse((await run('stress p my.c --seed 1 --json')).stdout).counterexample.input).toBe('7\n');
  expect(await run('export p --out p.zip')).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('with a comparison line by line'),
  });
});

test.for([
  ['default', 'a b \t\r\nc\n\n', 'AC'],
  ['default', 'a  b\nc\n', 'WA'],
  ['default', 'a b c\n', 'WA'],
  ['default', '\na b\nc\n', 'WA'],
  ['default', 'A b\nc\n', 'WA'],
  ['strict', 'a b\nc', 'AC'],
  ['strict', 'a b \nc\n', 'WA'],
  ['testlib\nchecker: wcmp', 'a\nb c', 'AC'],
  ['testlib\nchecker: lcmp', 'a\nb c', 'WA'],
  ['testlib\nchecker: lcmp', ' a  b\nc', 'AC'],
])('checker_type: %s gives %j the verdict %s', async ([type, output, verdict]) => {
  const folder = configured(`checker_type: ${type}`, { '1.in': output, '1.out': 'a b\nc\n' });
  expect((await judged(folder, echo())).verdict).toBe(verdict);
});

test('filename means file I/O', async () => {
  const folder = configured('filename: sum');
  const onFiles = cProgram('freopen("sum.in", "r", stdin); freopen("sum.out", "w", stdout); putchar(getchar());');
  expect((await judged(folder, onFiles)).verdict).toBe('AC');
  expect((await judged(folder, echo())).verdict).toBe('WA');
});

const HALF = 'quit(7, "points 0.5");';

test.for([
  ['checker_type: testlib\nchecker: {file: a.c, lang: c}', checker(HALF)],
  ['checker_type: lemon\nchecker: a.c', cSource('fprintf(fopen(argv[5], "w"), "%d", atoi(argv[4]) / 2);')],
  ['type: interactive\ninteractor: a.c', interactor(HALF)],
])('half marks from "%s" are rounded down in each case', async ([yaml, source]) => {
  const subtasks =
    'subtasks: [{score: 25, cases: [{input: 1.in}]}, {score: 75, cases: [{input: 1.in, output: /dev/null}]}]';
  const folder = configured(`${yaml}\n${subtasks}`, { '1.in': '1', 'a.c': source, 'testlib.h': HEADER });
  expect(await judged(folder, echo())).toMatchObject({ verdict: 'WA', groups: [{ score: 12 }, { score: 37 }] });
});

test('testlib.h is found in CPLUS_INCLUDE_PATH, and asked for otherwise', async () => {
  const words = [
    'judge',
    configured('checker_type: testlib\nchecker: a.c', { ...echoTests(1), 'a.c': checker('quit(0, "ok");') }),
    echo(),
  ];
  expect((await grundy(words)).stdout).toMatch(/^JE.*needs testlib.h/s);
  const env = { CPLUS_INCLUDE_PATH: folderWith({ 'testlib.h': HEADER }) };
  expect((await grundy(words, { env })).stdout).toMatch(/^AC/);
});

test.for<[string, RegExp, Files?]>([
  ['type: submit_answer', /the type submit_answer is not supported/],
  ['checker_type: syzoj\nchecker: a.cpp', /the checker_type syzoj/],
  ['time: 1s\nuser_extra_files: [compile.sh]', /user_extra_files \(compile.sh\)/],
  ['time: 1s\nmemory_limit_rate: {java: 2}', /memory_limit_rate/],
  ['time: 1s\nmulti_pass: 2', /multi_pass/],
  ['time: 1s\nmemroy: 1m', /yaml:2: unknown key "memroy"/],
  ['time: 2', /yaml:1: time: .*milliseconds/],
  ['memory: lots', /memory: expected a size/],
  ['filename: ../x', /plain name/],
  ['checker: a.cpp', /no checker_type/],
  ['checker_type: testlib\nchecker: a.cpp', /names a.cpp, which is missing/],
  ['checker_type: testlib\nchecker: uncmp', /Put uncmp.cpp/],
  ['checker_type: lemon\nchecker: a.c', /reads HYDRO_TESTCASE/, { 'a.c': 'getenv("HYDRO_TESTCASE")' }],
  ['time: 1s', /checker.cpp: it looks like the problem's checker/, { 'checker.cpp': '' }],
  ['time: 1s', /2.out: it looks like part of a test/, { '2.out': '' }],
  ['time: 1s', /2.in: it looks like part of a test/, { 'far/below/2.in': '' }],
  ['time: 1s', /different answers to one test/, { 'in2.txt': '2', 'ans2.txt': '2', 'out2.txt': '3' }],
  ['time: 1s', /one name in Hydro/, testsNamed('more/1')],
  ['time: 1s', /two configurations/, { 'config.yml': '' }],
  ['cases: [{input: ../1.txt}]', /which is missing/],
  ['subtasks: [{id: 1}, {id: 2}]', /subtask 2 has no cases/],
  ['subtasks: [{id: 1, if: [0]}]', /names no group "subtask0"/],
  ['subtasks: [{id: 1, if: [1]}]', /cycle/],
])('%j is refused with %s', async ([yaml, message, files]) => {
  await expect(loadProblem(configured(yaml, { ...echoTests(1), ...files }))).rejects.toThrow(message);
});
