/** Fibonacci Nim: a move takes from one pile at most twice what the move before it took. */
import { createQuotaRules, createTheorem } from './quota-game.js';

export { type Move, type Position, start } from './quota-game.js';

export const rules = createQuotaRules(2n);

/** The player to move wins exactly when the quota allows the smallest Zeckendorf term. */
export const { lostPiles, terms, wins, winningMoves, explain, faultIn } = createTheorem(rules, {
  singular: 'Fibonacci number',
  plural: 'Fibonacci numbers',
  next: (previous, last) => previous + last,
});
