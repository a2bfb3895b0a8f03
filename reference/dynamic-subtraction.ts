/** Dynamic subtraction: a move takes from one pile at most what the move before it took. */
import { createQuotaRules, createTheorem } from './quota-game.js';

export { type Move, type Position, start } from './quota-game.js';

export const rules = createQuotaRules(1n);

/** The terms of a pile are its binary digits: the player to move wins exactly when the quota allows the lowest. */
export const { lostPiles, terms, wins, winningMoves, explain, faultIn } = createTheorem(rules, {
  singular: 'power of 2',
  plural: 'powers of 2',
  next: (_previous, last) => 2n * last,
});
