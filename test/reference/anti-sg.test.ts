import { antiSg, Solver, spragueGrundy } from 'grundy/reference';
import { expect, test } from 'vitest';
import { expectTheoremHolds } from '../support/theorem.js';
import { KITE, smallPositions } from '../support/token-graphs.js';

test('the theorem gives the outcome and the winning moves that search finds', () => {
  expectTheoremHolds(antiSg, smallPositions());
});

test('it is not plain misere play', () => {
  const position = { ...KITE, tokens: [1] };
  expect([antiSg.wins(position), new Solver(spragueGrundy.rules, 'misere').outcome(position)]).toEqual([true, 'loss']);
});

test.for([
  [[1, 4], 'every token has Grundy value 0, so the game is over and the player to move has won'],
  [[3, 4], "no token's Grundy value is above 1 and the number of ones is odd (1), so the player to move loses"],
  [[2, 3], "a token's Grundy value is above 1 and 2 xor 1 = 3, so moving a token from 2 to 4 wins"],
] as const)('it explains tokens on %j', ([tokens, reason]) => {
  expect(antiSg.explain({ ...KITE, tokens })).toBe(reason);
});
