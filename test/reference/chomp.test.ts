import { chomp, Solver } from 'grundy/reference';
import { expect, test } from 'vitest';

const { explain, rectangleWins, rules, shapes, wins, winningMoves } = chomp;
const solver = new Solver(rules);
const bar = (rows, columns) => Array.from({ length: rows }, () => columns);

test.for([
  [6, 6],
  [3, 10],
  [10, 3],
])('within %i x %i the table gives the outcome and the winning moves that the solver finds', ([rows, columns]) => {
  for (const widths of [[], ...shapes(rows, columns)])
    expect([widths, wins(widths), winningMoves(widths)]).toEqual([
      widths,
      solver.outcome(widths) === 'win',
      solver.winningMoves(widths),
    ]);
});

test('strategy stealing agrees with the table on every bar', () => {
  for (let rows = 1; rows <= 10; rows++)
    for (let columns = 1; columns <= 10; columns++)
      expect(rectangleWins(BigInt(rows), BigInt(columns))).toBe(wins(bar(rows, columns)));
});

test.for([
  [3, 4, ['row 2, column 3']],
  [4, 7, ['row 3, column 4']],
  [8, 10, ['row 4, column 9', 'row 5, column 6']],
])('%i x %i is won by %s', ([rows, columns, cells]) => {
  expect(winningMoves(bar(rows, columns)).map(chomp.cellName)).toEqual(cells);
});

test('there are 184,755 shapes with a cell, and 2,612 are lost', () => {
  const all = [...shapes(10, 10)];
  expect([new Set(all.map(String)).size, all.filter((widths) => !wins(widths)).length]).toEqual([184_755, 2612]);
});

test.for([[[11]], [bar(11, 1)], [[2, 3]], [[2, 0]], [[1.5]]])('the rows %j are refused', ([widths]) => {
  expect(() => wins(widths)).toThrow('expected a shape within 10 x 10');
});

test.for([
  [[1], 'only the bottom-left cell is left'],
  [[3, 3, 3], 'taking row 2, column 2 leaves the shape 3 1 1, where the two arms are equal'],
  [[5, 4], 'the bottom row is one longer'],
  [[4, 2, 2], 'search finds a winning reply to every move'],
])('the reason for %j', ([widths, reason]) => {
  expect(explain(widths)).toContain(reason);
});
