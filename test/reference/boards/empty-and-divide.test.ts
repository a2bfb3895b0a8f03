import { boards, emptyAndDivide, Solver } from 'grundy/reference';
import { expect, test } from 'vitest';

const board = boards.emptyAndDivide;
const solver = new Solver(emptyAndDivide.rules);

test('the best move is legal, and never loses a won position', () => {
  for (let a = 1n; a <= 15n; a++)
    for (let b = 1n; b <= 15n; b++) {
      const legal = [...emptyAndDivide.rules.moves([a, b])];
      const winning = solver.winningMoves([a, b]);
      expect(board.ending([a, b])).toBe(legal.length > 0 ? undefined : 'loss');
      if (legal.length > 0) expect(winning.length > 0 ? winning : legal).toContainEqual(board.bestMove([a, b]));
    }
});

test('a start that it picks is won, and one above the largest is refused', () => {
  expect(solver.outcome(board.start([], (min) => min))).toBe('win');
  expect(() => board.start(['1', '1000000000000000001'], (min) => min)).toThrow('to 1000000000000000000, not');
});

test.for([
  ['3 3', '3 + 3 = 6, but the piles are 7 and 8'],
  ['0 8', 'a pile must be a whole number from 1'],
  ['8', 'expected the two new piles'],
])('the move %s is refused', ([move, reason]) => {
  expect(() => board.readMove([7n, 8n], move.split(' '))).toThrow(reason);
});

test('it draws the piles, describes a move and gives the reason in a hint', () => {
  expect(board.draw([7n, 100n])).toBe(' 7  ooooo oo\n100');
  expect(board.describe([7n, 8n], board.readMove([7n, 8n], ['3', '5']))).toBe('split 8 into 3 and 5');
  expect(board.hint([7n, 8n])).toMatch(/^You can win.*8 is even.*1\sand\s7/s);
  expect(board.hint([7n, 9n])).toMatch(/^You lose.*7 and 9 are both odd/s);
});
