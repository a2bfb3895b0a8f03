import { type Game, Solver } from 'grundy/reference';
import { expect, test } from 'vitest';

const takeOneOrTwo: Game<number, number> = {
  moves: (stones) => [1, 2].filter((take) => take <= stones),
  play: (stones, take) => stones - take,
  key: (stones) => stones,
};

const graph = (edges: Record<string, string>, drawn = ''): Game<string, string> => ({
  moves: (from) => edges[from] ?? '',
  play: (_from, to) => to,
  key: (vertex) => vertex,
  ending: (vertex) => (drawn.includes(vertex) ? 'draw' : undefined),
});

test.for([
  ['normal', [0, 1, 2, 0, 1, 2], [2]],
  ['misere', [1, 0, 2, 1, 0, 2], [1]],
] as const)('under %s play it finds outcomes, moves and Grundy values', ([convention, values, moves]) => {
  const solver = new Solver(takeOneOrTwo, convention);
  expect(values.map((_, stones) => solver.grundy(stones))).toEqual(values);
  expect(values.map((_, stones) => solver.outcome(stones))).toEqual(values.map((value) => (value ? 'win' : 'loss')));
  expect(solver.winningMoves(5)).toEqual(moves);
});

test('a draw is preferred to a loss, and a win to a draw', () => {
  const solver = new Solver(graph({ a: 'wd', b: 'dw', c: 'dl', w: 'l', d: 'l' }, 'd'));
  expect(['a', 'b', 'c', 'd'].map((vertex) => solver.outcome(vertex))).toEqual(['draw', 'draw', 'win', 'draw']);
  expect(solver.winningMoves('d')).toEqual([]);
  expect(() => solver.grundy('a')).toThrow('no Grundy values');
});

test('a game of 300,000 moves does not overflow the stack', () => {
  const solver = new Solver(takeOneOrTwo);
  expect([solver.outcome(300_000), solver.grundy(300_001)]).toEqual(['loss', 1]);
});

test('a game that may never end is refused', () => {
  expect(() => new Solver(graph({ a: 'b', b: 'a' })).outcome('a')).toThrow('never end');
});
