import { expect, test } from 'vitest';
import { judge, loadProblem } from '../../../checker/index.js';
import { copyOfProblem, submissionOf } from '../../support/files.js';
import { grundy, judged } from '../../support/grundy.js';
import { arrayProgram, PRINT_WINNER } from './programs.js';

const SUM = submissionOf('nim', 'wrong_answer/sum.cpp');

test('judge shrinks a failed test, unless told not to', async () => {
  const counterexampleOf = async (...flags: string[]) =>
    JSON.parse((await grundy(['judge', 'nim', SUM, '--json', ...flags])).stdout).counterexample;
  expect(await counterexampleOf()).toMatchObject({
    ...{ input: '2\n1 1\n', expected: 'No\n', got: 'Yes\n' },
    explanation: expect.stringMatching(/^1 xor 1 = 0.*; you printed Yes$/),
  });
  expect(await counterexampleOf('--no-shrink')).toBeNull();
});

test('the verdict comes before the shrinking', async () => {
  const types = new Set();
  for await (const event of judge(await loadProblem('nim'), SUM, { shrink: true, samples: true })) {
    if ('result' in event) types.add(`${event.type} ${event.result.verdict}`);
  }
  expect([...types]).toEqual(['verdict WA', 'shrinking WA', 'result WA']);
});

test('a stored test is shrunk too, whatever its spacing', async () => {
  const problem = copyOfProblem('nim', { generators: null, 'data/secret/old.in': '4\r\n9 777777 3 4\r\n' });
  const wrong = arrayProgram(`if (a[1] > 1000) return 9; ${PRINT_WINNER}`);
  expect(await judged(problem, wrong, { shrink: true })).toMatchObject({
    ...{ verdict: 'RTE', counterexample: { input: '2\n0 1001\n' } },
  });
});

test('an input on which the reference throws is no counterexample', async () => {
  const reference = `export default ({ piles }) => {
    if (piles.includes(1)) throw new Error('no ones');
    return piles.reduce((a, b) => a ^ b) ? 'Yes' : 'No';
  };`;
  const problem = copyOfProblem('nim', { generators: null, 'reference.ts': reference });
  expect((await judged(problem, SUM, { shrink: true })).counterexample?.input).toBe('2\n2 2\n');
});

test('a TLE is not shrunk', async () => {
  const result = await judged('nim', arrayProgram('for (;;);'), { shrink: true, timeLimit: 0.1 });
  expect(result).toMatchObject({ verdict: 'TLE', counterexample: null });
});
