import { boards, chomp, Solver } from 'grundy/reference';
import { expect, test } from 'vitest';

const board = boards.chomp;
const solver = new Solver(chomp.rules);
const start = (text) => board.start(text.split(' '), (min) => min);
const cellsOf = (widths) => widths.reduce((sum, width) => sum + width, 0);

test('the best move wins a won shape, and takes one cell of a lost one', () => {
  for (const widths of chomp.shapes(5, 5)) {
    const move = board.bestMove(widths);
    const winning = solver.winningMoves(widths);
    if (winning.length > 0) expect(winning).toContainEqual(move);
    else expect(cellsOf(board.play(widths, move))).toBe(cellsOf(widths) - 1);
  }
});

test('whoever takes the last cell loses', () => {
  expect([board.ending([1]), board.ending([])]).toEqual([undefined, 'win']);
});

test('it starts from a bar or a shape, and one that it picks is won', () => {
  expect([start('2 3'), start('shape 2 1')]).toEqual([
    [3, 3],
    [2, 1],
  ]);
  expect(solver.outcome(board.start([], (min) => min))).toBe('win');
});

test.for([
  ['11 2', 'the number of rows must be a whole number from 1 to 10'],
  ['5 3 2', 'such as shape 5 3 2'],
  ['shape', 'a shape has 1 to 10 rows, not 0'],
  ['shape 2 3', 'the width of row 2 must be a whole number from 1 to 2, not 3'],
])('the start %s is refused', ([words, reason]) => {
  expect(() => start(words)).toThrow(reason);
});

test.for([
  ['3 1', 'the row must be a whole number from 1 to 2'],
  ['2 2', 'the column in row 2 must be 1, not 2'],
  ['1', 'expected a row and a column'],
])('the move %s is refused', ([move, reason]) => {
  expect(() => board.readMove([3, 1], move.split(' '))).toThrow(reason);
});

test('it draws the bar, describes a move and gives the reason in a hint', () => {
  expect(board.draw([3, 1])).toBe(' 2  #\n 1  X  #  #\n    1  2  3');
  expect(board.describe([3, 1], board.readMove([3, 1], ['1', '3']))).toBe('take row 1, column 3');
  expect(board.hint([3, 1])).toMatch(/^You can win: taking row 1, column 3.*arms/s);
  expect(board.hint([3, 2])).toMatch(/^You lose.*one longer/s);
});
