import { boards, Solver, sos } from 'grundy/reference';
import { expect, test } from 'vitest';

const board = boards.sos;
const solver = new Solver(sos.rules);
const OPPOSITE = { win: 'loss', draw: 'draw', loss: 'win' };

test('the best move is legal and keeps the outcome, and a hint has the right parity', () => {
  let rows = [''];
  for (let cells = 1; cells <= 7; cells++) rows = rows.flatMap((row) => [`${row}_`, `${row}S`, `${row}O`]);
  for (const row of rows.filter((any) => !board.ending(any))) {
    const move = board.bestMove(row);
    expect([row, row[move.cell], solver.outcome(board.play(row, move))]).toEqual([
      row,
      '_',
      OPPOSITE[solver.outcome(row)],
    ]);
    const [, parity, empty] = /(odd|even)\snumber\D*(\d+)/.exec(board.hint(row)) ?? [];
    if (parity) expect(Number(empty) % 2).toBe(parity === 'odd' ? 1 : 0);
  }
});

test('when won, it builds S__S if it can', () => {
  expect(board.bestMove('S_________')).toEqual({ cell: 3, letter: 'S' });
});

test('when lost, it plays safe for as long as it can', () => {
  expect(board.bestMove('S__S__')).toEqual({ cell: 4, letter: 'S' });
});

test('a start that it picks is won, and one above the largest is refused', () => {
  expect(solver.outcome(board.start([], (min) => min))).toBe('win');
  expect(() => board.start(['17'], (min) => min)).toThrow('from 1 to 16, not 17');
});

test.for([
  ['1 O', 'cell 1 already holds S'],
  ['2 0', 'the letter must be S or O, not 0'],
  ['5 S', 'the cell must be a whole number from 1 to 4'],
  ['2', 'expected a cell and a letter'],
])('the move %s is refused', ([move, reason]) => {
  expect(() => board.readMove('S___', move.split(' '))).toThrow(reason);
});

test('it draws the row, and reads a move in either order and any case', () => {
  expect(board.draw('S_O')).toBe(' S  _  O\n 1  2  3');
  for (const move of ['2 o', 'O 2'])
    expect(board.describe('S_O', board.readMove('S_O', move.split(' ')))).toBe('write O in cell 2');
});

test.for([
  ['__S_S', /^You can win: O in cell 4 completes SOS/],
  ['_______', /^You can win.*can be forced.*S\sin\scell\s4/s],
  ['S__S', /^You lose.*the\srow\shas\sone/s],
  ['______', /^Perfect play draws/],
])('the hint for %s', ([row, hint]) => {
  expect(board.hint(row)).toMatch(hint);
});
