/** The machine's load must not change a verdict. */
import { readFileSync } from 'node:fs';
import { execa } from 'execa';
import { describe, expect, test, type TestContext } from 'vitest';
import { folderWith } from '../../support/files.js';
import { judged } from '../../support/grundy.js';
import { data } from '../../support/packages.js';
import { PROBE } from '../../support/probe.js';
import { cProgram, cSource } from '../../support/programs.js';
import { judgedUnder } from './judged-under.js';

describe('while a dozen other processes spin on its core', () => {
  const [core] = /(?<=Cpus_allowed_list:\s+)\d+/.exec(readFileSync('/proc/self/status', 'utf8'))!;
  const pinned = ['taskset', '--cpu-list', core];

  /** The spinners stop by themselves if the test does not stop them. */
  async function judgeUnderLoad({ onTestFinished }: TestContext, problem: string, program: string) {
    await judged(problem, program, { samples: true });
    const spinners = Array.from({ length: 12 }, () =>
      execa(pinned[0], [...pinned.slice(1), PROBE, 'spin', '10000'], { reject: false }),
    );
    onTestFinished(() => spinners.forEach((spinner) => spinner.kill()));
    return judgedUnder(pinned, problem, program, '--time-limit', '0.25');
  }

  const problemWith = (files = {}) =>
    folderWith({ 'problem.yaml': 'grundy: 1', ...data({ 'sample/1': 0, 'secret/1': 200 }), ...files });

  test('a program that needs most of its time is AC', async (context) => {
    const program = cProgram(
      'long ms, clock(void); scanf("%ld", &ms); while (clock() < 1000 * ms); printf("%ld", ms);',
    );
    const result = await judgeUnderLoad(context, problemWith(), program);
    expect(result).toMatchObject({ verdict: 'AC' });
    expect(result.tests[1].wallMs).toBeLessThan(2 * result.tests[1].cpuMs);
  });

  test('a program that sleeps is still TLE', async (context) => {
    const program = cProgram('int n; scanf("%d", &n); sleep(n); puts("0");');
    expect(await judgeUnderLoad(context, problemWith(), program)).toMatchObject({ verdict: 'TLE' });
  });

  test.for([
    [
      'interact.c',
      cSource(`int n, reply; fscanf(fopen(argv[1], "r"), "%d", &n);
        for (; n > 0; n--) { for (volatile int i = 0; i < 1000000; i++); printf("%d\\n", n); fflush(stdout); scanf("%d", &reply); }
        return 42;`),
    ],
    [
      'interact.ts',
      `export default (n, submission) => {
        for (let left = Number(n); left > 0; left--) {
          for (let i = 0; i < 8000; i++) String(Math.random());
          submission.say(left);
          submission.int('a reply', 1, 100);
        }
      };`,
    ],
  ])('a long dialogue with %s is AC', async ([name, source], context) => {
    const problem = folderWith({
      'problem.yaml': 'grundy: 1',
      'data/sample/1.in': '1\n',
      'data/secret/1.in': '100\n',
      [name]: source,
    });
    const program = cProgram('for (int n; scanf("%d", &n) == 1; fflush(stdout)) printf("%d\\n", n);');
    expect(await judgeUnderLoad(context, problem, program)).toMatchObject({ verdict: 'AC' });
  });
});
