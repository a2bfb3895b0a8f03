import { Solver } from 'grundy/reference';
import { expect } from 'vitest';

/** Holds a game's theorem to search from its rules, for the outcome and for the exact winning moves. */
export function expectTheoremHolds({ rules, wins, winningMoves }, positions) {
  const solver = new Solver(rules);
  let count = 0;
  for (const position of positions) {
    expect([position, wins(position), [...winningMoves(position)]]).toEqual([
      position,
      solver.outcome(position) === 'win',
      solver.winningMoves(position),
    ]);
    count++;
  }
  expect(count).toBeGreaterThan(0);
}
