import { dynamicSubtraction, fibonacciNim, Solver } from 'grundy/reference';
import { expect, test } from 'vitest';
import checkDynamic from '../../problems/dynamic-subtraction/check.js';
import checkFibonacci from '../../problems/fibonacci-nim/check.js';
import { explain } from '../../problems/fibonacci-nim/reference.js';
import { rejectionBy } from '../support/rejection.js';

test.for([
  ['dynamic-subtraction', checkDynamic, dynamicSubtraction],
  ['fibonacci-nim', checkFibonacci, fibonacciNim],
] as const)('the check of %s accepts exactly the winning moves', async ([, check, game]) => {
  const solver = new Solver(game.rules);
  for (let stones = 1n; stones <= 70n; stones++) {
    const outputs = ['No', 'Yes', ...Array.from({ length: Number(stones) + 3 }, (_, index) => `Yes ${index - 1}`)];
    const accepted = [];
    for (const text of outputs) if (!(await rejectionBy(check, { piles: [stones] }, text))) accepted.push(text);
    const winning = solver.winningMoves(game.start(stones)).map((take) => `Yes ${take}`);
    expect(accepted).toEqual(winning.length > 0 ? winning : ['No']);
  }
});

test.for([
  ['no\r\nYES 4\r\n', undefined],
  ['No Yes 2', 'case 2: taking 2 leaves 15 = 13 + 2; the opponent takes 2 and wins'],
  ['No Yes 17', 'case 2: taking 17 is not allowed: the limit is 16'],
  ['No Yes 18', 'case 2: k is 18, outside 1..17'],
  ['No No', 'case 2: the answer is Yes, not No'],
  ['Yes 1 Yes 1', 'case 1: the answer is No, not Yes'],
  ['No Yes', 'case 2: the output ends early: expected k'],
  ['No Yes 1 1', 'extra output after the answer: "1"'],
])('the reason given for %j names its case', async ([text, reason]) => {
  expect(await rejectionBy(checkFibonacci, { piles: [8n, 17n] }, text)).toBe(reason);
});

test('one case is explained without a number, and of many only the last', () => {
  expect(explain({ piles: [4n] })).toMatch(/^4 = 3 \+ 1/);
  expect(explain({ piles: [1n, 2n, 4n] })).toBe(`case 3: ${explain({ piles: [4n] })}`);
});
