import { readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { judge, loadProblem } from '../../../../checker/index.js';
import { type Files, folderWith, writeFiles } from '../../../support/files.js';
import { grundy, judged } from '../../../support/grundy.js';
import { verified } from '../../../support/packages.js';
import { cProgram, echo } from '../../../support/programs.js';

const ECHO_PROBLEM = {
  'problem.yaml': 'grundy: 1\nname: Echo\n',
  'input.ts': `import { format } from 'grundy/generators';
    export default format(({ int, eol }) => { const n = int('n', 1, 9); eol(); return n; });`,
  'reference.ts': 'export default (n: number) => n;',
  'generators/random.ts': `import { family } from 'grundy/generators';
    export default { any: family([3, 3, 9], (random, size) => random.int(1, size)) };`,
  'data/sample/1.in': '4\n',
};
const problemWith = (changes: Files = {}) => writeFiles(folderWith(ECHO_PROBLEM), changes);
const spec = (text: string) => ({ 'problem.yaml': `grundy: 1\n${text}\n` });
const generator = (entries: string) => ({
  'generators/random.ts': `import { edge, family } from 'grundy/generators';\nexport default {\n${entries} };`,
});

async function generatesAnything(folder: string) {
  const types = new Set();
  for await (const { type } of judge(await loadProblem(folder), echo())) types.add(type);
  return types.has('generating');
}

test('samples come first, then saved tests, then generated ones, and the folder is left as it was', async () => {
  const folder = problemWith({ 'data/secret/a.in': '5\n', 'data/secret/a.ans': '5\n' });
  const before = readdirSync(folder, { recursive: true });
  const { verdict, tests } = await judged(folder, echo());
  expect(verdict).toBe('AC');
  expect(tests.map(({ name }) => name)).toEqual([
    'sample/1',
    'secret/a',
    'random/any-3',
    'random/any-3-2',
    'random/any-9',
  ]);
  expect(readdirSync(folder, { recursive: true })).toEqual(before);
});

test('tests are cached until something that the reference imports changes', async () => {
  const folder = problemWith({
    'reference.ts': "import { step } from './step.js'; export default (n: number) => n + step;",
    'step.ts': 'export const step = 0;',
  });
  expect([await generatesAnything(folder), await generatesAnything(folder)]).toEqual([true, false]);
  writeFiles(folder, { 'step.ts': 'export const step = 1;' });
  expect((await judged(folder, echo(), { all: true })).tests.map(({ verdict }) => verdict)).toEqual(
    Array(4).fill('WA'),
  );
});

test('a spec with a BOM and CRLF sets the limits and the comparison', async () => {
  const text =
    '\ufeffgrundy: 1\r\n\r\nlimits:\r\n  time_limit: 0.5\r\noutput_validator_args: [float_tolerance, 0.1]\r\n';
  const folder = problemWith({ 'problem.yaml': text });
  expect((await loadProblem(folder)).limits.timeSeconds).toBe(0.5);
  expect((await judged(folder, cProgram('int n; scanf("%d", &n); printf("%f", n + 0.05);'))).verdict).toBe('AC');
});

test.for([
  [spec('limits:\n  time_limt: 1'), 'problem.yaml:3: unknown key "time_limt". Did you mean "time_limit"?'],
  [spec('limits:\n  memory: lots'), 'problem.yaml:3: limits.memory: expected a number of MiB'],
  [spec('name: a\nname: b'), 'problem.yaml:3: '],
  [spec('name: [a'), /problem\.yaml:\d: /],
  [spec('output_validator_args: float_tolerance'), 'problem.yaml:2: float_tolerance needs a number'],
  [spec('generators:\n  gen.c: { count: 2 }'), 'problem.yaml:3: generators/ has no program "gen.c"'],
  [{ 'problem.yaml': 'grundy: 2' }, 'reads format 1, not 2'],
  [{ 'reference.ts': null }, '1.in: it has no answer'],
  [{ 'reference.ts': null, 'data/sample/1.ans': '4' }, 'no reference'],
  [{ 'reference.py': '' }, 'have the same name'],
  [{ 'checker.py': '' }, /checker\.py: it would not be used.* check\.py$/],
  [{ 'validator.py': '' }, /validator\.py: it would not be used.* validate\.py .*check\.py$/],
  [{ 'interactor.cpp': '' }, /interactor\.cpp: it would not be used.* interact\.cpp$/],
  [{ 'output_validator/a.cpp': '' }, /output_validator: it would not be used.* check\.\*$/],
  [{ 'include/cpp/driver.cpp': '' }, /include\/cpp: .* is not supported/],
  [{ '.timelimit': '9' }, /\.timelimit: .*problem\.yaml/],
  [{ 'data/secret/test_group.yaml': '' }, /test_group\.yaml: .*output_validator_args in problem\.yaml/],
  [{ 'data/sample/1.yaml': 'args: [a]' }, /1\.yaml:1: .*problem\.yaml/],
  [{ 'data/sample/1.files/a': '' }, /1\.files: /],
  [{ 'data/secret/2.ans': '' }, /2\.ans: it has no input/],
  [{ 'data/invalid_output/1.in': '' }, /1\.in: it has no 1\.out/],
  [{ 'problem.yml': '' }, /it has both problem\.ya?ml and problem\.ya?ml/],
] as const)('an unreadable folder is refused: %#', async ([changes, message]) => {
  await expect(loadProblem(problemWith(changes))).rejects.toThrow(message);
});

test.for([
  [
    generator("big: edge('', () => 10)"),
    /random\.ts:3: .* format at line 1: n is 10, outside 1\.\.9 \(test random\/big\)/,
  ],
  [generator("wide: edge('', () => '1 ')"), /random\.ts:3: .*an extra space/],
  [generator('none: family([0],\n(random, size) => random.int(1, size))'), /random\.ts:4: random\.int needs/],
  [generator('a: 1'), /random\.ts: "a" must be a family/],
  [
    { 'reference.ts': 'export default () => {\nthrow new Error("oops"); };' },
    /reference\.ts:2: oops \(on test sample\/1\)/,
  ],
  [{ 'reference.ts': '\nexport default (;' }, /reference\.ts:2: /],
  [{ 'reference.ts': 'export default () => 2 ** 60;' }, /reference\.ts: .* not exact/],
  [{ 'reference.ts': 'export default () => process.exit(0);' }, /reference\.ts: it exited/],
  [
    { ...spec('limits: { validation_time: 3 }'), 'reference.ts': 'export default () => { for (;;); };' },
    /reference\.ts: it was still running/,
  ],
  [{ 'check.ts': 'export default () => false;' }, /check\.ts: it must return nothing/],
  [
    { 'check.ts': 'export default () => {};', 'data/sample/1.ans': Buffer.from([0xca, 0xc7]) },
    /sample\/1 is not UTF-8/,
  ],
  [{ 'data/sample/1.in': '12\n' }, /n is 12, outside 1\.\.9 \(on test sample\/1\)/],
] as const)("a fault in the setter's code is JE, with its file: %#", async ([changes, message]) => {
  expect(await judged(problemWith(changes), echo())).toMatchObject({
    verdict: 'JE',
    message: expect.stringMatching(message),
  });
});

test("a helper with a role's name is no stray where the problem's own code imports it", async () => {
  const check = "export { default } from './checker.js';";
  const { check: used } = await loadProblem(problemWith({ 'check.ts': check, 'checker.ts': '' }));
  expect(used).toMatchObject({ kind: 'module', path: expect.stringMatching(/check\.ts$/) });
});

test('invalid and valid cases are for verify, and are never run as tests', async () => {
  const folder = problemWith({
    ...{ 'data/invalid_input/large.in': '10\n', 'data/invalid_input/fine.in': '9\n' },
    ...{ 'data/invalid_output/a.in': '1\n', 'data/invalid_output/a.ans': '2\n', 'data/invalid_output/a.out': '3\n' },
    ...{ 'data/valid_output/b.in': '1\n', 'data/valid_output/b.ans': '2\n', 'data/valid_output/b.out': '3\n' },
  });
  expect((await loadProblem(folder)).tests.stored.map(({ name }) => name)).toEqual(['sample/1']);
  expect((await verified(folder)).findings.filter((line) => line.startsWith('validators'))).toEqual([
    'validators error: no validator refuses invalid_input/fine',
    expect.stringContaining('the check rejects valid_output/b'),
  ]);
});

test('a wrong answer names a reference that is not UTF-8', async () => {
  const folder = problemWith({ 'reference.ts': Buffer.from("export default () => '\xca\xc7';", 'latin1') });
  expect((await judged(folder, echo())).message).toContain('reference.ts is not UTF-8');
});

test('a statement that is not UTF-8 is refused by name, and the problem can still be judged', async () => {
  const folder = problemWith({ 'statement/problem.zh.md': Buffer.from([0xcc, 0xe2, 0xc4, 0xbf]) });
  const { stderr, exitCode } = await grundy(['show', folder]);
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining('problem.zh.md: the file is not UTF-8')]);
  expect((await judged(folder, echo())).verdict).toBe('AC');
});

describe('a folder with no TypeScript', () => {
  const c = (body: string) =>
    `#include <stdio.h>\n#include <stdlib.h>\n#include <unistd.h>\nint main(int argc, char **argv) { ${body} }`;
  const SAME_PARITY = `int n, got = 0; fscanf(fopen(argv[2], "r"), "%d", &n); scanf("%d", &got);
    if (n % 2 == got % 2) return 42;
    chdir(argv[3]); fputs("the parity differs", fopen("judgemessage.txt", "w")); return 43;`;
  const programs = (changes: Files = {}) =>
    folderWith({
      ...spec('generators:\n  seeds.c: { count: 3 }'),
      'generators/seeds.c': c('puts(argv[1]);'),
      'reference.c': c('int n; scanf("%d", &n); printf("%d", n + 2);'),
      'check.c': c(SAME_PARITY),
      ...changes,
    });

  test('generates from seeds, answers and checks', async () => {
    const { verdict, tests } = await judged(programs(), echo());
    expect([verdict, ...tests.map(({ name }) => name)]).toEqual(['AC', 'seeds/1', 'seeds/2', 'seeds/3']);
    expect((await judged(programs(), cProgram('puts("1");'))).tests.at(-1)).toMatchObject({
      ...{ name: 'seeds/2', verdict: 'WA', message: 'the parity differs', input: '2\n', expected: '4' },
    });
  });

  test('a check that floods stderr still gives its verdict', async () => {
    const check = c('for (int i = 0; i < 100000; i++) fputs("0123456789", stderr); return 43;');
    const { verdict, message } = await judged(programs({ 'check.c': check }), echo());
    expect([verdict, message.length]).toEqual(['WA', 1024]);
  });

  test.for([
    [{ 'check.c': c('abort();') }, /check\.c: it was killed by SIGABRT/],
    [{ 'check.c': c('return 0;') }, /check\.c: it exited with status 0.*42 to accept/],
    [{ 'check.c': 'nonsense' }, /check\.c does not compile/],
    [{ 'reference.c': c('return 1;') }, /reference\.c: it exited with status 1 \(on test seeds\/1\)/],
    [{ 'generators/seeds.c': c('') }, /seeds\.c: it printed nothing/],
  ] as const)("a program's failure is JE: %#", async ([changes, message]) => {
    expect(await judged(programs(changes), echo())).toMatchObject({
      verdict: 'JE',
      message: expect.stringMatching(message),
    });
  });
});
