import { Solver, thirtyOne } from 'grundy/reference';
import { expect, test } from 'vitest';
import check from '../../problems/thirty-one/check.js';
import { rejectionBy } from '../support/rejection.js';

test('the check accepts exactly the winning moves', async () => {
  const solver = new Solver(thirtyOne.rules);
  const outputs = ['No', 'Yes', ...[-1, 0, 1, 2, 3, 4, 5, 6, 7].map((take) => `Yes ${take}`)];
  for (let stones = 0; stones <= 40; stones++) {
    const position = { stones, uses: [2, 0, 3, 1, 4, 1] };
    const accepted = [];
    for (const text of outputs) if (!(await rejectionBy(check, { cases: [position] }, text))) accepted.push(text);
    const winning = solver.winningMoves(position).map((take) => `Yes ${take}`);
    expect(accepted).toEqual(winning.length > 0 ? winning : ['No']);
  }
});

test.for([
  ['Yes 1', 'taking 1 leaves 4; the opponent wins by taking 4'],
  ['Yes 2', 'the amount 2 is used up'],
  ['Yes 6', 'k is 6, outside 1..5'],
])('it says why %s is wrong', async ([text, reason]) => {
  expect(await rejectionBy(check, { cases: [{ stones: 5, uses: [1, 0, 0, 1, 1, 1] }] }, text)).toBe(reason);
});
