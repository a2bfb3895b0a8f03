import { Random, tokenGraphs } from 'grundy/generators';
import { Solver, spragueGrundy } from 'grundy/reference';
import { expect, test } from 'vitest';
import { expectTheoremHolds } from '../support/theorem.js';
import { KITE, smallPositions } from '../support/token-graphs.js';

const { rules, vertexValues, explain } = spragueGrundy;

test('the theorem gives the outcome and the winning moves that search finds', () => {
  expectTheoremHolds(spragueGrundy, smallPositions());
});

test("a vertex's value is the Grundy value of a lone token on it", () => {
  const graph = tokenGraphs.randomDag(new Random(1), 30, 200, 12);
  const solver = new Solver(rules);
  const searched = Array.from({ length: graph.n }, (_, index) => solver.grundy({ ...graph, tokens: [index + 1] }));
  expect(vertexValues(graph)).toEqual(searched);
});

test('a long path does not overflow the stack', () => {
  expect(vertexValues(tokenGraphs.bandDag(1e5, 1)).slice(0, 2)).toEqual([1, 0]);
});

test('an edge that leads down is refused', () => {
  expect(() => vertexValues({ n: 2, edges: [[2, 1]] })).toThrow('one leads from 2 to 1');
});

test.for([
  [[2, 3], 'in Grundy values, 2 xor 1 = 3, so moving a token from 2 to 3 wins'],
  [[1, 3, 3], 'in Grundy values, 0 xor 1 xor 1 = 0, so the player to move loses'],
] as const)('it explains tokens on %j', ([tokens, reason]) => {
  expect(explain({ ...KITE, tokens })).toBe(reason);
});
