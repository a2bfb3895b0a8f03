import { everyPiles } from 'grundy/generators';
import { nim, Solver } from 'grundy/reference';
import { expect, test } from 'vitest';
import check from '../../problems/nim-move/check.js';
import { rejectionBy } from '../support/rejection.js';

test('the check accepts exactly the winning moves', async () => {
  const solver = new Solver(nim.rules);
  const outputs = ['No', 'Yes'];
  for (let pile = 0; pile <= 4; pile++) for (let take = -2; take <= 6; take++) outputs.push(`Yes ${pile} ${take}`);
  for (const piles of everyPiles(3, 0, 5)) {
    const accepted = [];
    for (const text of outputs) if (!(await rejectionBy(check, { piles }, text))) accepted.push(text);
    const winning = solver.winningMoves(piles).map(({ pile, take }) => `Yes ${pile + 1} ${take}`);
    expect(accepted).toEqual(winning.length > 0 ? winning : ['No']);
  }
});

test.for([
  ['Yes 3 3', 'taking 3 from pile 3 leaves XOR 2; the opponent wins'],
  ['Yes 2 1', 'pile 2 is empty'],
  ['Yes 1 4', 'the amount taken from pile 1 is 4, outside 1..3'],
  ['No', 'you printed No, but the XOR is 7, so a move wins'],
])('it says why %s is wrong', async ([text, reason]) => {
  expect(await rejectionBy(check, { piles: [3, 0, 4] }, text)).toBe(reason);
});
