/** Nim: a move takes any positive number of stones from one pile, and a player with no move loses. */
import type { Game } from './game.js';
import { formatXorEquation } from './xor-equation.js';

export type Position = readonly number[];

export interface Move {
  /** Counted from 0. */
  readonly pile: number;
  readonly take: number;
}

export const rules: Game<Position, Move> = {
  *moves(piles) {
    for (const [pile, stones] of piles.entries()) for (let take = 1; take <= stones; take++) yield { pile, take };
  },
  play: (piles, { pile, take }) => piles.with(pile, (piles[pile] ?? 0) - take),
  key: (piles) => piles.toSorted((a, b) => a - b).join(),
};

/** The XOR of the piles. JavaScript's `^` keeps 32 bits, so the high and low parts go separately. */
export function sum(piles: Position): number {
  let high = 0;
  let low = 0;
  for (const pile of piles) {
    high ^= pile / 0x8000_0000;
    low ^= pile % 0x8000_0000;
  }
  return high * 0x8000_0000 + low;
}

/** Bouton's theorem: the player to move wins exactly when the XOR of the piles is not 0. O(n). */
export function wins(piles: Position): boolean {
  return sum(piles) !== 0;
}

/** Each pile that has the XOR's top bit can be reduced so that the XOR becomes 0. O(n). */
export function winningMoves(piles: Position): Move[] {
  const total = sum(piles);
  return piles.map((stones, pile) => ({ pile, take: stones - sum([stones, total]) })).filter(({ take }) => take > 0);
}

/**
 * Takes one stone from a pile whose lowest set bit is lowest. In a lost position every winning reply
 * takes one stone too, so the game lasts a move for each stone. Some pile must not be empty. O(n).
 */
export function slowestMove(piles: Position): Move {
  // x ^ (x - 1) is the lowest set bit of x together with all the bits below it.
  const changes = piles.map((stones) => (stones > 0 ? sum([stones, stones - 1]) : Infinity));
  return { pile: changes.indexOf(changes.reduce((min, change) => Math.min(min, change))), take: 1 };
}

/** Why the position is won or lost, in one short line. */
export function explain(piles: Position): string {
  if (piles.every((stones) => stones === 0)) return 'there is no stone to take, so the player to move loses';
  const [move] = winningMoves(piles);
  const result = move ? `taking ${move.take} from pile ${move.pile + 1} leaves XOR 0 and wins` : 'every move loses';
  return `${formatXorEquation(piles, sum(piles))}, so ${result}`;
}
