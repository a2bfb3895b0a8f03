import { describe, expect, test } from 'vitest';
import { needs } from '../../support/grundy.js';
import { HABITS } from './habits.js';
import { judgedOn } from './judged-on.js';

const LIMIT_KB = 256 * 1024;

describe.each(Object.entries(HABITS))('%s under 256 MiB', (language, source) => {
  // A call takes 1 KiB of stack in PyPy.
  const depth = language === 'pypy' ? 100_000 : 1_000_000;

  async function runOf(context, habit: string, n: number, memoryLimit = 256) {
    await needs(context, language);
    const tests = { '1.in': `${habit} ${n}\n`, '1.out': `${n}\n` };
    const result = await judgedOn('habits', source, { language, memoryLimit }, tests);
    expect(result.tests, result.message).toHaveLength(1);
    return result.tests[0];
  }

  test('a crash is RTE, with the message of the runtime', async (context) => {
    expect(await runOf(context, 'crash', 0)).toMatchObject({
      verdict: 'RTE',
      message: expect.stringMatching(/SIGABRT|exited with status [1-9]/),
      stderr: expect.stringContaining('on purpose'),
    });
  });

  test.for(['allocate', 'grow'])('%s to 400 MiB is MLE, and is stopped before it ends', async (habit, context) => {
    expect(await runOf(context, habit, 400)).toMatchObject({ verdict: 'MLE', got: '' });
  });

  test.for(['allocate', 'grow'])('%s to two thirds of the limit is AC', async (habit, context) => {
    const run = await runOf(context, habit, 170);
    expect(run).toMatchObject({ verdict: 'AC' });
    expect(run.memoryKb).toBeGreaterThan(0.6 * LIMIT_KB);
  });

  test.for(source.includes('thread') ? ['recurse', 'thread'] : ['recurse'])(
    `%s ${depth} calls deep is AC`,
    async (habit, context) => {
      expect(await runOf(context, habit, depth)).toMatchObject({ verdict: 'AC' });
    },
  );

  test('a small program is AC under 64 MiB', async (context) => {
    expect(await runOf(context, 'grow', 1, 64)).toMatchObject({ verdict: 'AC' });
  });

  if (source.includes('abort')) {
    test('abort is RTE by SIGABRT', async (context) => {
      const message = expect.stringContaining('SIGABRT');
      expect(await runOf(context, 'abort', 0)).toMatchObject({ verdict: 'RTE', message });
    });
  }
});
