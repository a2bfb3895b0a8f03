import { everyPiles } from 'grundy/generators';
import { nim, Solver } from 'grundy/reference';
import { expect, test } from 'vitest';
import { expectTheoremHolds } from '../support/theorem.js';

test('the theorem gives the outcome and the winning moves that search finds', () => {
  expectTheoremHolds(nim, everyPiles(4, 0, 8));
});

test('it is exact above 2^32', () => {
  expect(nim.winningMoves([2 ** 52 + 2 ** 31, 2 ** 52 + 1])).toEqual([{ pile: 0, take: 2 ** 31 - 1 }]);
});

test('after the slowest move from a lost position, every winning reply takes one stone', () => {
  const solver = new Solver(nim.rules);
  for (const piles of [...everyPiles(4, 0, 7)].filter((piles) => !nim.wins(piles) && piles.some(Boolean))) {
    const replies = solver.winningMoves(nim.rules.play(piles, nim.slowestMove(piles)));
    expect(new Set(replies.map(({ take }) => take))).toEqual(new Set([1]));
  }
});

test.for([
  [[1, 2, 3], '1 xor 2 xor 3 = 0, so every move loses'],
  [[3, 4, 5], '3 xor 4 xor 5 = 2, so taking 2 from pile 1 leaves XOR 0 and wins'],
  [[4], '4 alone has XOR 4, so taking 4 from pile 1 leaves XOR 0 and wins'],
  [[0, 0], 'there is no stone to take, so the player to move loses'],
  [Array(1e5).fill(7), '7 xor 7 xor 7 xor ... (100000 terms) = 0, so every move loses'],
] as const)('explanation %#', ([piles, reason]) => {
  expect(nim.explain(piles)).toBe(reason);
});
