import { dynamicSubtraction, fibonacciNim, Solver } from 'grundy/reference';
import { describe, expect, test } from 'vitest';
import { expectTheoremHolds } from '../support/theorem.js';

describe.for([
  ['dynamic subtraction', dynamicSubtraction],
  ['Fibonacci Nim', fibonacciNim],
] as const)('%s', ([, game]) => {
  const solver = new Solver(game.rules);

  test('the theorem gives the outcome and the winning moves that search finds, under every quota', () => {
    const positions = [];
    for (let stones = 0n; stones <= 100n; stones++)
      for (let quota = 0n; quota <= stones + 1n; quota++) positions.push({ stones, quota });
    expectTheoremHolds(game, positions);
  });

  test('the lost piles are those that search finds', () => {
    const piles = Array.from({ length: 100 }, (_, index) => BigInt(index + 1));
    expect(game.lostPiles(100n)).toEqual(piles.filter((stones) => solver.outcome(game.start(stones)) === 'loss'));
  });

  test('an explanation stays short on the largest piles', () => {
    expect(game.explain(game.start(10n ** 18n - 1n)).length).toBeLessThan(160);
  });
});
