import { antiSg, boards, spragueGrundy } from 'grundy/reference';
import { expect, test } from 'vitest';
import { expectPerfectPlay } from '../../support/board.js';
import { KITE } from '../../support/token-graphs.js';

const board = boards.spragueGrundy;
const position = { ...KITE, tokens: [2, 2, 4] };

test('both boards play perfectly to the end', () => {
  expectPerfectPlay(board, spragueGrundy.rules);
  expectPerfectPlay(boards.antiSg, antiSg.rules);
});

test('a start is read from its edges and tokens', () => {
  expect(board.start('1-2 2-3 2-4 3-4 2 2 4'.split(' '), Math.min)).toEqual(position);
});

test('the anti-SG board marks the vertices of value 0', () => {
  expect(boards.antiSg.draw(position).split('\n')).toEqual([
    'vertex 1* [   ] -> 2',
    'vertex 2  [oo ] -> 3 4',
    'vertex 3  [   ] -> 4',
    'vertex 4* [o  ]',
  ]);
  expect(board.draw(position)).not.toContain('*');
});

test("a hint gives the vertices' values, and the tokens' in binary", () => {
  expect(board.hint({ ...KITE, tokens: [2, 3] })).toMatch(/are 0 2 1 0\.\ntoken on 2 {2}2 = 10\n.*from 2 to 3\.$/s);
});

test.for([
  ['1 2', 'there is no token on vertex 1'],
  ['2 1', 'vertex 2 leads to 3, 4, not to 1'],
  ['4 4', 'no edge leaves vertex 4'],
  ['2 5', 'from 1 to 4, not 5'],
  ['2', "expected a token's vertex and where it goes"],
])('the move %s is refused', ([move, reason]) => {
  expect(() => board.readMove(position, move.split(' '))).toThrow(reason);
});

test.for([
  ['2-1 1', 'an edge must lead to a higher vertex'],
  ['1-16 1', 'from 1 to 15, not 16'],
  ['1-2-3 1', 'an edge is two vertices with a dash between'],
  ['1-2', "expected edges and then the tokens' vertices"],
  ['1-2 2', 'the game is over before the first move'],
  [`1-2${' 1'.repeat(11)}`, 'at most 10 tokens fit, not 11'],
])('the start %s is refused', ([words, reason]) => {
  expect(() => board.start(words.split(' '), Math.min)).toThrow(reason);
});
