import { emptyAndDivide, Solver } from 'grundy/reference';
import { expect, test } from 'vitest';
import check from '../../problems/empty-and-divide/check.js';
import { rejectionBy } from '../support/rejection.js';

test('the check accepts exactly the winning moves', async () => {
  const solver = new Solver(emptyAndDivide.rules);
  const outputs = ['No', 'Yes'];
  for (let x = -1; x <= 9; x++) for (let y = -1; y <= 9; y++) outputs.push(`Yes ${x} ${y}`);
  for (let a = 1n; a <= 8n; a++)
    for (let b = 1n; b <= 8n; b++) {
      const accepted = new Set();
      for (const text of outputs) if (!(await rejectionBy(check, { cases: [[a, b]] }, text))) accepted.add(text);
      const winning = solver.winningMoves([a, b]).map((move) => `Yes ${move.join(' ')}`);
      expect(accepted).toEqual(new Set(winning.length > 0 ? winning : ['No']));
    }
});

test.for([
  ['Yes 4 4', 'splitting 8 into 4 and 4 leaves an even pile; the opponent wins'],
  ['Yes 7 7', '7 + 7 = 14, but the piles are 7 and 8'],
])('it says why %s is wrong', async ([text, reason]) => {
  expect(await rejectionBy(check, { cases: [[7n, 8n]] }, text)).toBe(reason);
});
