import { describe, expect, test } from 'vitest';
import { type Files, folderWith } from '../../../support/files.js';
import { grundy, judged } from '../../../support/grundy.js';
import { cProgram } from '../../../support/programs.js';

// The judge says "go", then answers each guess with <, > or =. There is no limit on guesses.
const INTERACTORS = {
  'interact.ts': `export default (secret, submission) => {
    submission.say('go');
    for (let guess; guess !== Number(secret); submission.say(guess < secret ? '<' : guess > secret ? '>' : '=')) {
      guess = submission.int('a guess', 1, 100);
    }
  };`,
  'interact.c': `#include <stdio.h>
    int main(int count, char **paths) {
      int secret, guess = 0;
      fscanf(fopen(paths[1], "r"), "%d", &secret);
      for (puts("go"); fflush(stdout), guess != secret; puts(guess < secret ? "<" : guess > secret ? ">" : "="))
        if (scanf("%d", &guess) != 1 || guess < 1 || guess > 100) return fputs("a guess is outside 1..100", stderr), 43;
      return 42;
    }`,
};

const SOLVE = `char reply[9] = ""; scanf("%s", reply);
  for (int guess = 1; *reply != '='; guess++) printf("%d\\n", guess), FLUSH, scanf("%s", reply);`;
const solver = (after = '', flush = 'fflush(stdout)') => cProgram(SOLVE.replace('FLUSH', flush) + after);

const problemWith = (files: Files) =>
  folderWith({ 'problem.yaml': 'grundy: 1\nlimits: { time_limit: 0.5 }', 'data/sample/1.in': '20\n', ...files });

describe.for(Object.entries(INTERACTORS))('with %s', ([name, source]) => {
  const verdictOf = (program: string) => judged(problemWith({ [name]: source }), program);

  test('a right program is accepted on many tests', async () => {
    const tests = Object.fromEntries(Array.from({ length: 100 }, (_, at) => [`data/secret/${at}.in`, `${at + 1}\n`]));
    const result = await judged(problemWith({ [name]: source, ...tests }), solver(), { jobs: 3 });
    expect([result.verdict, result.tests.length]).toEqual(['AC', 101]);
  });

  test.for([
    ['reads to the end of its input', () => solver('while (getchar() != EOF);'), 'AC'],
    ['prints a blank line at the end', () => solver('usleep(50000); puts("");'), 'AC'],
    [
      'reopens its streams',
      () =>
        cProgram(
          `freopen("/dev/stdin", "r", stdin); freopen("/dev/stdout", "w", stdout); ${SOLVE.replace('FLUSH', 'fflush(stdout)')}`,
        ),
      'AC',
    ],
    [
      'is rejected, then crashes at the end of its input',
      () => cProgram('puts("0"); fflush(stdout); while (getchar() != EOF); abort();'),
      'WA',
    ],
    ['is rejected, then loops', () => cProgram('puts("0"); fflush(stdout); for (;;);'), 'WA'],
    ['exits at once', () => cProgram(''), 'WA'],
    ['crashes at once', () => cProgram('abort();'), 'RTE'],
    ['is right, then crashes', () => solver('abort();'), 'RTE'],
    ['is right, then loops', () => solver('for (;;);'), 'TLE'],
  ] as const)('a program that %s', async ([, program, verdict]) => {
    expect((await verdictOf(program())).verdict).toBe(verdict);
  });

  test('a program that reads no reply to 100,000 queries', async () => {
    const program = cProgram('for (int i = 0; i < 100000; i++) puts("1");');
    expect((await verdictOf(program)).verdict).toBe('TLE');
  });

  test("the time that the interactor computes is not the submission's", async () => {
    const slow = source
      .replace("submission.say('go');", 'for (const end = Date.now() + 2000; Date.now() < end; ); $&')
      .replace('int secret,', 'long clock(void); while (clock() < 2000000); $&');
    expect(slow).not.toBe(source);
    expect((await judged(problemWith({ [name]: slow }), solver(), { timeLimit: 0.1 })).verdict).toBe('AC');
  });

  test('a program that sleeps between its guesses is TLE', async () => {
    const program = solver('', 'fflush(stdout), usleep(150000)');
    expect((await judged(problemWith({ [name]: source }), program, { timeLimit: 0.1 })).verdict).toBe('TLE');
  });

  test('a missing flush is TLE with a hint', async () => {
    expect(await verdictOf(solver('', '0'))).toMatchObject({
      verdict: 'TLE',
      message: expect.stringContaining('flush'),
    });
  });

  test('a failure shows the last lines of the dialogue', async () => {
    const program = cProgram(
      'char reply[9]; for (int guess = 9; scanf("%s", reply) == 1; guess--) printf("%d\\n", guess), fflush(stdout);',
    );
    const { stdout } = await grundy(['judge', problemWith({ [name]: source }), program]);
    expect(stdout).toMatch(/outside 1\.\.100[^]*dialogue +\.\.\.\n[^]*program: 1\n +judge: +<\n +program: 0$/);
  });
});

test('a token may arrive in pieces, and more than the answer is WA', async () => {
  const folder = problemWith({ 'interact.ts': INTERACTORS['interact.ts'] });
  const inPieces = 'for (char *c = "20\\n"; *c; c++) write(1, c, 1), usleep(20000);';
  expect((await judged(folder, cProgram(inPieces))).verdict).toBe('AC');
  expect((await judged(folder, solver('puts("more");'))).message).toContain('extra output');
  expect(
    (await judged(folder, cProgram('static char a[65536]; for (memset(a, 32, 65536);;) write(1, a, 65536);'))).verdict,
  ).toBe('OLE');
});

const HURRIED = { 'problem.yaml': 'grundy: 1\nlimits: { time_limit: 0.5, validation_time: 1 }' };

test.for([
  [{ 'interact.ts': 'export default () => { throw new Error("oops"); };' }, /interact\.ts:1: oops/],
  [{ ...HURRIED, 'interact.ts': 'export default () => { for (;;); };' }, /interact\.ts: it was still running after/],
  [{ ...HURRIED, 'interact.c': 'int main(void) { for (;;); }' }, /interact\.c: it used more than 1 s of CPU time/],
  [{ 'interact.c': 'int main(void) { return 1; }' }, /interact\.c: it exited with status 1/],
] as const)("an interactor's own fault is JE: %#", async ([files, message]) => {
  expect(await judged(problemWith(files), solver())).toMatchObject({
    verdict: 'JE',
    message: expect.stringMatching(message),
  });
});
