import { chomp, Solver } from 'grundy/reference';
import { expect, test } from 'vitest';
import check from '../../problems/chomp-move/check.js';
import { rejectionBy } from '../support/rejection.js';

test('the check accepts exactly the winning moves', async () => {
  const solver = new Solver(chomp.rules);
  const outputs = ['No', 'Yes', 'Yes 1'];
  for (let row = 0; row <= 5; row++) for (let column = 0; column <= 5; column++) outputs.push(`Yes ${row} ${column}`);
  for (const widths of chomp.shapes(4, 4)) {
    const accepted = [];
    for (const text of outputs) if (!(await rejectionBy(check, { shapes: [widths] }, text))) accepted.push(text);
    const winning = solver.winningMoves(widths).map(({ row, column }) => `Yes ${row + 1} ${column + 1}`);
    expect(accepted).toEqual(winning.length > 0 ? winning : ['No']);
  }
});

test.for([
  ['Yes 1 1', 'taking the bottom-left cell loses'],
  ['Yes 2 1', 'taking row 2, column 1 leaves the shape 4; the opponent wins with row 1, column 2'],
  ['Yes 2 3', 'the column in row 2 is 3, outside 1..2'],
])('it says why %s is wrong', async ([text, reason]) => {
  expect(await rejectionBy(check, { shapes: [[4, 2]] }, text)).toBe(reason);
});
