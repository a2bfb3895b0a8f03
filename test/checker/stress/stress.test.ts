import { execa } from 'execa';
import { describe, expect, test } from 'vitest';
import { fileWith, folderWith, submissionOf } from '../../support/files.js';
import { COMMAND, grundy, started } from '../../support/grundy.js';
import { NEW } from '../../support/packages.js';
import { cProgram } from '../../support/programs.js';
import {
  ARRAY,
  arrayProgram,
  constantGenerator,
  PRINT_SUM,
  PRINT_WINNER,
  seededGenerator,
  stressed,
  sumTests,
} from './programs.js';

const RUNS = ['--runs', '400'];
const nimWith = (fault: string) => ['nim', arrayProgram(`${fault} ${PRINT_WINNER}`), ...RUNS];

describe('on a problem', () => {
  test('a right solution passes every run', async () => {
    expect(await stressed([...nimWith(''), '--max-size', '20'])).toMatchObject({
      ...{ exitCode: 0, verdict: 'AC', runs: 400, seed: 1, counterexample: null },
    });
  });

  test('a failure is shrunk and explained, and the printed command replays it', async () => {
    const file = arrayProgram('long sum = 0; while (n--) sum += a[n]; puts(sum ? "Yes" : "No");', "it's a sum.c");
    const { stdout, exitCode } = await grundy(['stress', 'nim', file, ...RUNS]);
    expect(exitCode).toBe(1);
    expect(stdout).toMatch(/input +2\n +1 1\n +expected +No\n +output +Yes\n +why +1 xor 1 = 0.*you printed Yes/);
    const [, words] = /Replay it: grundy (.*)/.exec(stdout)!;
    const replay = await execa('sh', ['-c', `"$0" "$1" ${words}`, process.execPath, COMMAND], { reject: false });
    expect(replay.stdout).toBe(stdout);
  });

  test('a bug that needs 1,000 piles gives one input of that size, with its end shown', async () => {
    const words = ['stress', 'nim', submissionOf('nim', 'wrong_answer/first-thousand.c'), '--seed', '1', '-n', '5000'];
    const { stdout, exitCode } = await grundy(words);
    expect(exitCode).toBe(1);
    expect(stdout).toMatch(/input +1001\n +0 0 0[ 0]*\.\.\.[ 0]* 1\n/);
    expect(stdout.length).toBeLessThan(1000);
  });

  test('one seed gives one result, whatever --jobs is', async () => {
    const words = [...nimWith('if (n > 5 && a[3] % 7 == 3) n--;'), '--no-shrink'];
    const [one, many] = await Promise.all(['1', '5'].map((jobs) => stressed([...words, '--jobs', jobs])));
    expect(one.verdict).toBe('WA');
    expect({ ...many, seconds: 0 }).toEqual({ ...one, seconds: 0 });
  });

  test('what fails only in a fork of the interpreter is no failure', async () => {
    const solution = 'input(); x = 0\nfor a in input().split(): x ^= int(a)\nprint("Yes" if x else "No")\n';
    const file = fileWith('odd.py', `import sys\nif "-c" in sys.orig_argv: print("forked")\n${solution}`);
    expect(await stressed(['nim', file, '--runs', '10'])).toMatchObject({ verdict: 'AC', runs: 10 });
  });

  test('--max-size caps lengths, and not values', async () => {
    const capped = (fault: string) => stressed([...nimWith(fault), '--max-size', '6']);
    expect(await capped('if (n > 6) return 1;')).toMatchObject({ verdict: 'AC' });
    expect((await capped('if (n == 6 && a[0] > 5e8) return 1;')).counterexample.input).toBe('6\n500000001 0 0 0 0 0\n');
  });

  test.for([
    ['RTE', 'if (n > 2) abort(); if (n == 1 && !a[0]) puts("junk");', '3\n0 0 0\n'],
    ['MLE', 'if (n > 1) for (;;) { volatile char *page = malloc(4096); *page = 1; }', '2\n0 0\n'],
  ])('%s keeps its kind while it shrinks', async ([verdict, fault, input]) => {
    const problem = fileWith('generator.py', 'print("4\\n9 8 7 6")');
    const words = [...nimWith(fault), '--memory-limit', '16', '--generator', problem];
    expect(await stressed(words)).toMatchObject({ verdict, counterexample: { input } });
  });

  test('a TLE is found, and not shrunk', async () => {
    const result = await stressed([...nimWith('if (a[0] > 100) for (;;);'), '--time-limit', '0.2']);
    expect(result).toMatchObject({ exitCode: 1, verdict: 'TLE' });
    expect(result.counterexample.shrinking).toBeUndefined();
  });

  test('a flaky submission is called so', async () => {
    const fault = 'unsigned char coin; getentropy(&coin, 1); if (coin < 20) return 3;';
    const words = ['nim', arrayProgram(`${fault} ${PRINT_WINNER}`), '--runs', '5000', '--max-size', '3'];
    expect(await stressed(words)).toMatchObject({ exitCode: 1, verdict: 'RTE', flaky: true });
  });

  test('the check decides where several answers are right', async () => {
    const words = ['nim-move', submissionOf('nim-move', 'accepted/largest-move.py'), '--runs', '60', '--max-size', '9'];
    expect(await stressed(words)).toMatchObject({ verdict: 'AC', runs: 60 });
  });

  test('an interactive problem is played, and the dialogue shown', async () => {
    const { verdict, counterexample } = await stressed(['nim-duel', cProgram('puts("nonsense");'), ...RUNS]);
    expect(verdict).toBe('WA');
    expect(counterexample.dialogue).toContain('program: nonsense');
    expect(counterexample.shrinking).toBeUndefined();
  });

  test('a submission that does not compile is CE', async () => {
    expect(await stressed(['nim', cProgram('missing;')])).toMatchObject({ exitCode: 1, verdict: 'CE', runs: 0 });
  });

  test('Ctrl-C gives the best input so far', async (context) => {
    const slow = arrayProgram(`if (n < 8) { fputs("small", stderr); sleep(1); } else return 1; ${PRINT_WINNER}`);
    const generator = fileWith('generator.py', 'print(40); print(*range(1, 41))');
    const run = started(context, ['stress', 'nim', slow, '--generator', generator, '--time-limit', '5']);
    await run.until('stdout', /RTE/);
    expect(await run.interrupt()).toBe(130);
    expect(run.said.stdout).toMatch(/failing input.*\n\n +input +\d+\n[^]*Replay it/);
  });
});

describe('with no problem folder', () => {
  const reference = () => arrayProgram(PRINT_SUM, 'slow.c');
  const overflowing = () => arrayProgram('int sum = 0; while (n--) sum += (unsigned)a[n]; printf("%d\\n", sum);');

  test('--input gives the format', async () => {
    const result = await stressed([overflowing(), '--reference', reference(), '--input', ARRAY, ...RUNS]);
    expect(result).toMatchObject({ exitCode: 1, counterexample: { expected: '2147483648\n', got: '-2147483648\n' } });
    expect(result.counterexample.input).toBe('3\n147483648 1000000000 1000000000\n');
  });

  test('a mistake in the format is shown with a caret', async () => {
    const { stderr, exitCode } = await stressed([overflowing(), '-r', reference(), '-i', 'n:1..9 / a[m]:0..9']);
    expect([exitCode, stderr]).toEqual([2, expect.stringContaining('n:1..9 / a[m]:0..9\n             ^')]);
  });

  test('--generator keeps the shortest failure', async () => {
    const wrong = arrayProgram(`if (n > 1) n--; ${PRINT_SUM}`);
    const { counterexample } = await stressed([wrong, '-r', reference(), '-g', seededGenerator(), ...RUNS]);
    expect(counterexample.input).toMatch(/^2\n\d+ \d+\n$/);
  });

  test('a generator that never varies gives a warning', async () => {
    const result = await stressed([reference(), '-r', reference(), '-g', constantGenerator(), '--runs', '5']);
    expect(result).toMatchObject({ exitCode: 0, stderr: expect.stringContaining('the input never varies') });
  });

  test('--check accepts other answers, and gives its reason', async () => {
    const check = cProgram(
      'int n, got; fscanf(fopen(argv[1], "r"), "%d", &n); scanf("%d", &got);' +
        'if (n % got == 0) return 42; fprintf(stderr, "%d is no divisor", got); return 43;',
    );
    const words = ['-r', cProgram('puts("1");'), '-i', 'n:1..1000', '--check', check, '--runs', '100'];
    const printing = (value: string) => cProgram(`int n; scanf("%d", &n); printf("%d\\n", ${value});`);
    expect(await stressed([printing('n'), ...words])).toMatchObject({ verdict: 'AC' });
    expect((await stressed([printing('n > 4 ? 2 : 1'), ...words])).counterexample).toMatchObject({
      ...{ input: '5\n', explanation: expect.stringContaining('2 is no divisor') },
    });
  });

  test('a reference that is too slow caps the size', async () => {
    const slow = arrayProgram(`if (n > 12) for (;;); ${PRINT_SUM}`);
    const result = await stressed([reference(), '-r', slow, '-i', ARRAY, '--runs', '60']);
    expect(result).toMatchObject({ verdict: 'AC', runs: 60 });
    expect(result.warnings).toContainEqual(expect.stringContaining('lengths and counts now stay within'));
  });

  test('a reference that crashes is at fault', async () => {
    const crashing = arrayProgram(`if (n > 2) abort(); ${PRINT_SUM}`, 'brute.c');
    const result = await stressed([reference(), '-r', crashing, '-i', ARRAY, ...RUNS]);
    expect(result).toMatchObject({ exitCode: 3, verdict: 'JE', counterexample: null });
    expect(result.message).toMatch(/the reference is at fault[^]*brute\.c[^]*The input:\n\d/);
  });

  test.for([
    [['a.c'], 'stress needs a problem'],
    [['a.c', 'a.c'], 'as --reference'],
    [['tests', 'a.c', 'a.c'], 'as --reference'],
    [['a.c', '-i', 'tests/1.in'], 'and not a file'],
    [['tests', 'a.c', '-r', 'a.c'], 'Give --input or --generator'],
    [['a.c', '-r', 'missing.c', '-i', 'n:1..9'], 'missing.c'],
    [['a.c', '-r', 'a.c', '-i', 'n:3..3 / a[n]:1..2,distinct'], 'no 3 different values'],
  ] as const)('%j is bad usage', async ([words, message]) => {
    const cwd = folderWith({ 'a.c': 'int main() {}', 'tests/1.in': '', 'tests/1.ans': '' });
    expect(await stressed([...words], { cwd })).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining(message),
    });
  });
});

test('a checker that fails is a judge error, which shows the input', async () => {
  const cwd = folderWith({
    'p/problem.yaml': NEW,
    'p/output_validator/run': '#!/bin/sh\n[ $(head -n 1 $1) = 3 ] && exit 1; exit 42',
    ...sumTests('p/data/secret', [[1]]),
  });
  const right = arrayProgram(PRINT_SUM);
  const result = await stressed(['p', right, '-r', right, '-i', ARRAY, ...RUNS], { cwd });
  expect(result).toMatchObject({ exitCode: 3, verdict: 'JE', counterexample: null });
  expect(result.message).toMatch(/output_validator[^]*The input:\n3\n/);
});
