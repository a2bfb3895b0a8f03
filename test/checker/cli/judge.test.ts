import { expect, test } from 'vitest';
import { fileWith, folderWith, submissionOf } from '../../support/files.js';
import { grundy, jsonLines } from '../../support/grundy.js';
import { cProgram, echo, echoTests } from '../../support/programs.js';

const RIGHT = submissionOf('nim', 'accepted/xor.cpp');
const WRONG = submissionOf('nim', 'wrong_answer/sixteen-bits.c');

test('--json prints one object for each submission', async () => {
  const { stdout, exitCode } = await grundy(['judge', 'nim', RIGHT, WRONG, '--json', '--no-shrink']);
  const [right, wrong] = jsonLines(stdout);
  expect(exitCode).toBe(1);
  expect(right).toMatchObject({
    problem: 'nim',
    submission: RIGHT,
    language: 'cpp',
    verdict: 'AC',
    score: null,
    counterexample: null,
  });
  const number = expect.any(Number);
  expect(right.tests[0]).toEqual({
    name: 'sample/1',
    verdict: 'AC',
    cpuMs: number,
    wallMs: number,
    memoryKb: number,
    message: '',
  });
  expect(wrong.tests.at(-1)).toMatchObject({
    name: 'edge/only-bit-16',
    verdict: 'WA',
    catches: 'losing bit 16 of the piles',
  });
});

test('several submissions give a table', async () => {
  const { stdout } = await grundy(['judge', 'nim', RIGHT, WRONG, '--no-shrink']);
  expect(stdout).toMatch(/xor\.cpp +cpp +AC .*\n.*sixteen-bits\.c +c +WA .* edge\/only-bit-16$/);
});

test('a failure shows the test, its input, the differing token and stderr', async () => {
  const program = cProgram('fputs("thinking", stderr); puts("7\\n8 0");');
  const { stdout } = await grundy(['judge', folderWith(echoTests('7\n8 9')), program]);
  expect(stdout).toMatch(
    /wrong answer on test 1\n +line 2, token 2: expected "9", found "0"\n\n +input +7\n +8 9\n[^]*stderr +thinking/,
  );
});

test('an accepted program has its stderr shown, and exits with 0', async () => {
  const { stdout, exitCode } = await grundy([
    'judge',
    folderWith(echoTests(1)),
    cProgram('fputs("debug", stderr); puts("1");'),
  ]);
  expect([exitCode, stdout]).toEqual([0, expect.stringMatching(/^AC [^]*stderr +debug$/)]);
});

test("CE shows the compiler's message", async () => {
  const { stdout, exitCode } = await grundy(['judge', 'nim', cProgram('undeclared++;'), '--samples']);
  expect([exitCode, stdout]).toEqual([1, expect.stringMatching(/^CE [^]*program\.c:5:.*undeclared/)]);
});

test.for([[[]], [['--json']], [['--all']]])(
  "a program's output and name can't drive the terminal %j",
  async ([flags]) => {
    const body =
      'for (int i = 0; i < 100000; i++) fputs("\\033]0;\\a\\xff\\xc2\\x9b\\xe2\\x80\\xae", stdout); fputs("\\033[2J\\r", stderr);';
    const { stdout } = await grundy(['judge', folderWith(echoTests(1, 2)), cProgram(body, 'a\x1b[1m.c'), ...flags]);
    expect(stdout).toContain('WA');
    expect(stdout.replaceAll('\n', '')).not.toMatch(/[\p{Cc}\u202e]/u);
    expect(stdout.length).toBeLessThan(4000);
  },
);

test('flags set the limits and the language', async () => {
  const folder = folderWith(echoTests(1));
  const verdict = async (...words: string[]) =>
    JSON.parse((await grundy(['judge', folder, '--json', ...words])).stdout).message;
  expect(await verdict(cProgram('for (;;);', 'loop.txt'), '--language', 'c', '--time-limit', '0.05')).toContain(
    '0.05 s',
  );
  expect(
    await verdict(
      cProgram('static volatile char a[1 << 25]; for (int i = 0; i < sizeof a; i++) a[i] = 1;'),
      '--memory-limit',
      '16',
    ),
  ).toContain('16 MiB');
});

test.for([
  [() => ['nmi', RIGHT], 'Did you mean "nim"?'],
  [() => ['nim', 'missing.cpp'], 'missing.cpp: no such file or directory'],
  [() => ['nim', fileWith('a.xyz', '')], 'a.xyz: its language is unknown'],
  [() => ['nim', RIGHT, '--language', 'pyton'], 'Did you mean "python"?'],
  [() => ['nim', RIGHT, '--language', 'py'], 'Did you mean "python"?'],
  [() => ['nim', RIGHT, '--language', 'zz'], 'Known: c, cpp'],
  [() => ['nim', fileWith('big.c', ' '.repeat(2 ** 20 + 1))], 'limit of 1 MiB'],
  [() => [RIGHT, 'nim'], 'The problem comes first'],
  [() => ['nim', RIGHT, '--jobs', '0'], 'whole number from 1'],
  [() => ['nim', RIGHT, '--sample'], 'Did you mean --samples?'],
  [() => ['nim'], 'missing required argument'],
  [() => [folderWith({ 'problem.yaml': 'grundy: 1\nlimit: 1' }), RIGHT], 'problem.yaml:2: unknown key'],
  [() => [folderWith({ 'problem.yaml': 'grundy: 1\ntimelimit: 1' }), RIGHT], '"time_limit" under "limits"?'],
] as const)('bad usage exits with 2 and one message: %#', async ([words, message]) => {
  const { stdout, stderr, exitCode } = await grundy(['judge', ...words()]);
  expect([exitCode, stdout, stderr]).toEqual([2, '', expect.stringContaining(message)]);
  expect(stderr).not.toMatch(/\n +at /);
});

test.for([
  ['a.py', '\n1 / 0', /File "__main__\.py", line 2/],
  ['a.mjs', '\nnull.x', /stderr +\w+\.mjs:2/],
] as const)('the stack trace of %s shows its line, and no path in the cache', async ([name, source, place]) => {
  const { stdout } = await grundy(['judge', 'nim', fileWith(name, source), '--samples', '--no-shrink']);
  expect(stdout).toMatch(place);
  expect(stdout).not.toContain('/builds/');
});

test('--save says why it has nothing to save', async () => {
  const { stderr } = await grundy(['judge', folderWith({ '1.in': '1', '1.out': '2' }), echo(), '--save']);
  expect(stderr).toMatch(/^Not saved: .*\n.*give a right solution with --reference/);
});

test("a problem's broken code exits with 3, and what it logs stays off stdout", async () => {
  const reference = 'export default () => { console.log("noise"); throw new Error("oops"); };';
  const folder = folderWith({ 'problem.yaml': 'grundy: 1', 'reference.ts': reference, 'data/sample/1.in': '1' });
  const { stdout, stderr, exitCode } = await grundy(['judge', folder, echo(), '--json']);
  expect([exitCode, JSON.parse(stdout).verdict, stderr]).toEqual([
    3,
    'JE',
    expect.stringContaining('reference.ts:1: oops'),
  ]);
});

test("a folder of somebody's solutions does not hide the bundled problem of its name", async () => {
  const { stdout } = await grundy(['judge', 'nim', RIGHT, '--samples'], { cwd: folderWith({ 'nim/a.cpp': '' }) });
  expect(stdout).toContain('accepted on 2 tests');
});
