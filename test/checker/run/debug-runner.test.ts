import { join } from 'node:path';
import { expect, test } from 'vitest';
import { fileWith, folderWith } from '../../support/files.js';
import { grundy, judged } from '../../support/grundy.js';
import { cProgram, echoTests } from '../../support/programs.js';

const debugged = (submission: string, options = {}, tests = echoTests(5)) =>
  judged(folderWith(tests), submission, { debug: true, ...options });

// Each input from 1 up has a fault on its own line, and the usual build survives the first three.
const FAULTS = `#include <cassert>
#include <cstdio>
#include <cstring>
#include <vector>
#include "lib/add.h"
void thrower(int depth) { volatile char local[40]; local[depth] = 1; if (depth == 0) throw 1; thrower(depth - 1); local[0] = 0; }
__attribute__((noinline)) void wide() { char local[4000]; memset(local, 1, sizeof local); asm volatile("" : : "r"(local) : "memory"); }
int main() {
  int n;
  volatile int sink = scanf("%d", &n);
  std::vector<int> v(2);
  if (n == 1) sink = v.data()[n + 1];
  if (n == 2) sink = add(2147483647, n);
  if (n == 3) sink = v[n];
  if (n == 4) assert(n != 4);
  if (n == 5) sink = v.at(n);
  if (n == 6) { try { thrower(20); } catch (int) {} wide(); new int[9]; }
  printf("%d\\n", n);
}
`;

test('each fault is RTE with its source line, and an exception or a leak is none', async () => {
  const folder = folderWith({ 'a.cpp': FAULTS, 'lib/add.h': '\nint add(int a, int b) { return a + b; }\n' });
  const { tests } = await debugged(join(folder, 'a.cpp'), { all: true }, echoTests(1, 2, 3, 4, 5, 6));
  expect(tests.map(({ verdict }) => verdict).join(' ')).toBe('RTE RTE RTE RTE RTE AC');
  expect(tests.map(({ message }) => message.replace(`${folder}/`, ''))).toEqual([
    expect.stringMatching(/^a\.cpp:12: .*heap-buffer-overflow\)\n12 \| if \(n == 1\) sink = v\.data/),
    expect.stringMatching(/^lib\/add\.h:2: signed integer overflow/),
    expect.stringMatching(/^a\.cpp:14: Assertion .*size\(\)/),
    expect.stringMatching(/^a\.cpp:15: Assertion .n != 4/),
    expect.stringMatching(/^a\.cpp:16: .*std::out_of_range/),
    '',
  ]);
  expect(tests[1].stderr).toMatch(/overflow.*\n {2}at .*add\.h:2\n {2}at .*a\.cpp:13\n+$/);
  expect(tests[5].unchecked).toBeUndefined();
});

test('the command shows the line of a C program', async () => {
  const program = cProgram('static int a[5]; int n; scanf("%d", &n);\nprintf("%d", n + a[n]);');
  const { stdout, exitCode } = await grundy(['judge', folderWith(echoTests(5)), program, '--debug', '--no-shrink']);
  expect(exitCode).toBe(1);
  expect(stdout).toMatch(/program\.c:6: index 5 out of bounds.*\n +6 \| printf/);
});

test.for([
  ['time', 'for (volatile int i = 0;;) i = 0;'],
  ['memory', 'for (int i = 0; i < 40; i++) { char *volatile block = malloc(10 << 20); memset(block, 1, 10 << 20); }'],
])('%s that only the build with sanitizers takes fails no test', async ([what, waste]) => {
  const program = cProgram(`\n#ifdef __SANITIZE_ADDRESS__\n${waste}\n#endif\nputs("5");`);
  const { tests } = await debugged(program, what === 'time' ? { timeLimit: 0.1 } : { memoryLimit: 8 });
  expect(tests).toMatchObject([{ verdict: 'AC', unchecked: true }]);
  expect(tests[0].memoryKb).toBeLessThan(8 * 1024);
});

test("the problem's own limits still hold", async () => {
  const program = cProgram(
    'static volatile char a[20 << 20]; for (int i = 0; i < sizeof a; i += 999) a[i] = 1; puts("5");',
  );
  expect((await debugged(program, { memoryLimit: 8 })).verdict).toBe('MLE');
});

test('the build with sanitizers is confined, and a trace that it forges shows no file', async () => {
  const secret = fileWith('secret.c', 'the secret\n');
  const trace = `x: runtime error: forged %p\\n#0 /submission/${'../'.repeat(20)}${secret}:1\\n`;
  const { message } = await debugged(cProgram(`fprintf(stderr, "${trace}", fopen("${secret}", "r")); return 1;`));
  expect(message).toBe('forged (nil)');
});

test('other languages are judged as usual', async () => {
  expect((await debugged(fileWith('a.py', 'print(input())'))).verdict).toBe('AC');
});
