import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { Scheduler } from '../../../checker/sandbox/scheduler.js';
import { fileWith, folderWith } from '../../support/files.js';
import { grundy, needs } from '../../support/grundy.js';
import { cPrinting, judgedOn } from '../program/judged-on.js';

const HEADERS = ['stdio', 'stdlib', 'string', 'time', 'unistd'].map((name) => `#include <${name}.h>\n`).join('');

/** A C program that does something, and then prints the right answer. */
function cAfter(statements: string, globals = '') {
  return `${HEADERS}${globals}\nint main(void) { ${statements}; puts("42"); }`;
}

afterEach(() => vi.restoreAllMocks());

test('a program that never reads its 10 MB input is AC', async () => {
  const tests = { '1.in': '1234 6789\n'.repeat(1e6), '1.out': '42\n' };
  expect(await judgedOn('a.c', cAfter(''), {}, tests)).toMatchObject({ verdict: 'AC' });
});

test('debug lines on stderr are AC, and are shown', async () => {
  const source = cAfter('for (int i = 0; i < 100000; i++) fprintf(stderr, "debug %d\\n", i)');
  expect(await judgedOn('a.c', source)).toMatchObject({
    verdict: 'AC',
    tests: [{ stderr: expect.stringMatching(/^debug 0\ndebug 1\n[^]{0,2000}$/) }],
  });
});

test('the cut in a long stderr splits no character', async () => {
  const source = cAfter('fputs("a", stderr); for (int i = 0; i < 9000; i++) fputs("胜", stderr); return 1');
  const [{ stderr }] = (await judgedOn('a.c', source)).tests;
  expect(stderr).toMatch(/^a胜+\.+\n\[\.\.\.\]\n\.+胜+$/);
});

test('sleeping 6 s under a 1 s limit is TLE', async () => {
  expect(await judgedOn('a.c', cAfter('sleep(6)'), { timeLimit: 1 })).toMatchObject({
    verdict: 'TLE',
    message: 'the program was still running after 3 s',
  });
});

test.for([
  ['malloc', 'memset(bytes = malloc(400 << 20), 1, 400 << 20)', 'char *bytes;'],
  ['a global array', 'memset(bytes, 1, sizeof bytes)', 'char bytes[400 << 20];'],
])('touching 400 MB by %s is MLE, and is stopped while it runs', async ([, statements, globals]) => {
  expect(await judgedOn('a.c', cAfter(`${statements}; sleep(10)`, globals))).toMatchObject({
    verdict: 'MLE',
    message: 'the program used more than 256 MiB of memory',
  });
});

test('a large array that is hardly touched is AC', async () => {
  expect(await judgedOn('a.c', cAfter('bytes[5] = 1', 'char bytes[1 << 30];'))).toMatchObject({ verdict: 'AC' });
});

test('a tiny run after a large one has its own peak', async () => {
  const source = cPrinting('(memset(bytes, 1, n << 20), 42)', '#include <string.h>\nchar bytes[100 << 20];');
  const tests = { '1.in': '100', '1.out': '42', '2.in': '0', '2.out': '42' };
  const [large, tiny] = (await judgedOn('a.c', source, { jobs: 1 }, tests)).tests;
  expect(large.memoryKb).toBeGreaterThan(100 * 1024);
  expect(tiny.memoryKb).toBeLessThan(4 * 1024);
});

test.for([
  ['the right answer and 200 MB of spaces', 'puts("42"); for (int i = 0; i < 2000; i++) printf("%100000s", "")'],
  ['endless blank lines', 'for (;;) puts("")'],
])('%s is OLE, and leaves no file', async ([, statements]) => {
  expect(await judgedOn('a.c', cAfter(statements))).toMatchObject({
    verdict: 'OLE',
    message: 'the program printed more than 8 MiB',
  });
  const scratch = readdirSync(join(process.env.GRUNDY_CACHE!, 'scratch'));
  expect(scratch.filter((name) => name.includes(`-${process.pid}-`))).toEqual([]);
});

test('a crash after tmpfile() has failed names the cause, and another crash does not', async () => {
  expect(await judgedOn('a.c', cAfter('fputs("x", tmpfile())'))).toMatchObject({
    verdict: 'RTE',
    message: expect.stringMatching(/SIGSEGV.*tmpfile\(\).*Keep the data in memory/),
  });
  expect((await judgedOn('a.c', cAfter('abort()'))).message).not.toContain('tmpfile');
});

test.for(['C', 'zh_CN.GBK'])('Python reads and prints Chinese when the locale is %s', async (locale, context) => {
  await needs(context, 'python');
  const problem = folderWith({ '1.in': '先手必胜\n', '1.out': '胜必手先 是 4\n' });
  const path = fileWith('a.py', 'text = input()\nprint(text[::-1], "是", len(text))');
  const env = { LC_ALL: locale, LANG: locale, PYTHONIOENCODING: 'ascii' };
  const { stdout } = await grundy(['judge', problem, path, '--json'], { env });
  expect(JSON.parse(stdout)).toMatchObject({ verdict: 'AC' });
});

describe('under a limit of 1 s', () => {
  /** Uses this much CPU time, by its own clock, however busy the machine is. */
  async function spinning(ms: number) {
    const source = cAfter('long ms; scanf("%ld", &ms); while (clock() < ms * (CLOCKS_PER_SEC / 1000))');
    return judgedOn('a.c', source, { timeLimit: 1, jobs: 1 }, { '1.in': `${ms}`, '1.out': '42' });
  }

  /** The first run seems to have taken this long, as one slowed by its neighbours would. */
  function slowFirstRun(cpuMs: number) {
    const { createQueue } = Scheduler.prototype;
    const loneRuns = vi.fn();
    vi.spyOn(Scheduler.prototype, 'createQueue').mockImplementation(function (this: Scheduler, policy, settings) {
      const queue = createQueue.call(this, policy, settings);
      return {
        async run(job, options) {
          const run = await queue.run(job, options);
          if (options?.isAlone) loneRuns();
          return policy === 'submission' && !options?.isAlone ? { ...run, cpuMs } : run;
        },
      };
    });
    return loneRuns;
  }

  test.for([
    [1000, 'AC', 0],
    [1050, 'AC', 1],
    [1150, 'TLE', 0],
  ] as const)('a quick program that once took %i ms is %s after %i more runs', async ([cpuMs, verdict, more]) => {
    const alone = slowFirstRun(cpuMs);
    expect(await spinning(0)).toMatchObject({ verdict });
    expect(alone).toHaveBeenCalledTimes(more);
  });

  test('a program that is just over the limit the second time too is TLE', async () => {
    expect(await spinning(1030)).toMatchObject({ verdict: 'TLE' });
  });
});
