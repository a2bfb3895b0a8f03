import { boards, misereNim, nim } from 'grundy/reference';
import { expect, test } from 'vitest';
import { expectPerfectPlay } from '../../support/board.js';

const board = boards.nim;

test('both boards play perfectly to the end', () => {
  expectPerfectPlay(board, nim.rules);
  expectPerfectPlay(boards.misereNim, misereNim.rules);
});

test('it draws the piles, and describes a move', () => {
  expect(board.draw([7, 0, 12])).toBe('pile 1:  7  ooooo oo\npile 2:  0\npile 3: 12  ooooo ooooo oo');
  expect(board.draw([1e9])).toMatch(/^pile 1: 1000000000 {2}(ooooo ){8}\.\.\.$/);
  expect(board.describe([3, 4], board.readMove([3, 4], ['2', '3']))).toBe('take 3 from pile 2');
});

test('a hint shows the piles in binary', () => {
  expect(board.hint([3, 4]).split('\n')).toEqual([
    'pile 1  3 = 011',
    'pile 2  4 = 100',
    'XOR     7 = 111',
    'The player to move loses exactly when the XOR is 0.',
    'You can win: take 1 from pile 2.',
  ]);
});

test.for([
  ['1 4', 'the amount from pile 1 must be a whole number from 1 to 3, not 4'],
  ['2 1', 'pile 2 is empty'],
  ['3 1', 'the pile must be a whole number from 1 to 2, not 3'],
  ['1', 'expected a pile and an amount'],
])('the move %s is refused', ([move, reason]) => {
  expect(() => board.readMove([3, 0], move.split(' '))).toThrow(reason);
});

test('a start is read from its piles, within the limits', () => {
  const start = (words) => board.start(words, Math.min);
  expect(start(['3', '4'])).toEqual([3, 4]);
  expect(() => start(['3', '0'])).toThrow('pile 2 must be a whole number from 1 to 1000000000, not 0');
  expect(() => start(Array(21).fill('1'))).toThrow('at most 20 piles fit, not 21');
});
