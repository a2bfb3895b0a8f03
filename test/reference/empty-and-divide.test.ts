import { emptyAndDivide, Solver } from 'grundy/reference';
import { expect, test } from 'vitest';

const { rules, wins, winningMoves } = emptyAndDivide;

test('the theorem gives the outcome and the winning moves that search finds', () => {
  const solver = new Solver(rules);
  for (let a = 1n; a <= 30n; a++)
    for (let b = 1n; b <= 30n; b++) {
      const piles = [a, b] as const;
      expect([piles, wins(piles), [...winningMoves(piles)]]).toEqual([
        piles,
        solver.outcome(piles) === 'win',
        solver.winningMoves(piles),
      ]);
    }
});

test('it is exact above 2^53, and gives moves without listing them all', () => {
  const odd = 10n ** 18n - 1n;
  const [first] = winningMoves([odd, odd + 1n]);
  expect([wins([odd, odd]), first]).toEqual([false, [1n, odd]]);
});
