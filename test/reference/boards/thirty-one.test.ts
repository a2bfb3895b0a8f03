import { boards, Solver, thirtyOne } from 'grundy/reference';
import { expect, test } from 'vitest';

const board = boards.thirtyOne;
const solver = new Solver(thirtyOne.rules);
const start = (text) => board.start(text.split(' '), (min) => min);

test('the best move is legal, and never loses a won position', () => {
  for (const uses of [
    [0, 3, 1, 4, 0, 2],
    [2, 2, 2, 2, 2, 2],
  ])
    for (let stones = 0; stones <= 45; stones++) {
      const position = { stones, uses };
      const legal = [...thirtyOne.rules.moves(position)];
      const winning = solver.winningMoves(position);
      expect(board.ending(position)).toBe(legal.length > 0 ? undefined : 'loss');
      if (legal.length > 0) expect(winning.length > 0 ? winning : legal).toContain(board.bestMove(position));
    }
});

test('every start that it picks is won', () => {
  for (let step = 0; step < 20; step++)
    expect(thirtyOne.wins(board.start([], (min, max) => Math.min(min + step, max)))).toBe(true);
});

test.for([
  ['85', 'the pile must be a whole number from 1 to 84'],
  ['20 4 4', 'expected a pile, or a pile and six counts'],
  ['20 4 4 5 4 4 4', 'the count for 3 must be a whole number from 0 to 4'],
])('the start %s is refused', ([words, reason]) => {
  expect(() => start(words)).toThrow(reason);
});

test.for([
  ['2', 'the amount 2 is used up'],
  ['6', 'from 1 to 5, not 6'],
  ['1 1', 'expected the number of stones'],
])('the move %s is refused', ([move, reason]) => {
  expect(() => board.readMove(start('5 4 0 4 4 4 4'), move.split(' '))).toThrow(reason);
});

test('it draws the pile and the counts, describes a move and gives the reason in a hint', () => {
  const position = board.play(start('9'), 2);
  expect(board.draw(position)).toBe(' 7  ooooo oo\namount     1  2  3  4  5  6\nuses left  4  3  4  4  4  4');
  expect(board.describe(position, board.readMove(position, ['3']))).toBe('take 3');
  expect(board.hint(position)).toMatch(/^You lose.*1->6, 2->5/);
  expect(board.hint(start('31'))).toMatch(/^You can win: taking 1 leaves 30/);
});
