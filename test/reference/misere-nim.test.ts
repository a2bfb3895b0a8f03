import { everyPiles } from 'grundy/generators';
import { misereNim, nim, Solver } from 'grundy/reference';
import { expect, test } from 'vitest';
import { expectTheoremHolds } from '../support/theorem.js';

test('the theorem gives the outcome and the winning moves that search finds', () => {
  expectTheoremHolds(misereNim, [...everyPiles(4, 0, 8), ...everyPiles(7, 0, 2)]);
});

test('its rules are those of Nim under misere play', () => {
  const solver = new Solver(nim.rules, 'misere');
  for (const piles of everyPiles(4, 0, 4)) expect(misereNim.wins(piles)).toBe(solver.outcome(piles) === 'win');
});

test.for([
  [[1, 1, 1], 'no pile is above 1 and the number of ones is odd (3), so every move loses'],
  [[1, 1], 'no pile is above 1 and the number of ones is even (2), so taking 1 from pile 1 wins'],
  [[1, 5], 'a pile is above 1 and 1 xor 5 = 4, so taking 5 from pile 2 wins'],
  [[2, 2], 'a pile is above 1 and 2 xor 2 = 0, so every move loses'],
  [[0], 'the last stone is gone, so the player to move has won'],
] as const)('it explains %j', ([piles, reason]) => {
  expect(misereNim.explain(piles)).toBe(reason);
});
