/** Misere Nim: the moves of Nim, but whoever takes the last stone loses. */
import type { Game } from './game.js';
import { countAboveOne, describeMisereFacts, losingReplacements } from './misere-rule.js';
import * as nim from './nim.js';

export type { Move, Position } from './nim.js';

const isOver = (piles: nim.Position): boolean => piles.every((stones) => stones === 0);

export const rules: Game<nim.Position, nim.Move> = {
  ...nim.rules,
  ending: (piles) => (isOver(piles) ? 'win' : undefined),
};

/** Bouton's theorem: the result is Nim's while some pile is above 1, and the opposite when none is. O(n). */
export function wins(piles: nim.Position): boolean {
  return countAboveOne(piles) > 0 ? nim.wins(piles) : !nim.wins(piles);
}

/** The moves that leave XOR 0, or an odd number of ones if no other pile is above 1. O(n). */
export function winningMoves(piles: nim.Position): nim.Move[] {
  return losingReplacements(piles)
    .map((left, pile) => ({ pile, take: (piles[pile] ?? 0) - left }))
    .filter(({ take }) => take > 0);
}

/** Why the position is won or lost, in one short line. */
export function explain(piles: nim.Position): string {
  if (isOver(piles)) return 'the last stone is gone, so the player to move has won';
  const [move] = winningMoves(piles);
  const result = move ? `taking ${move.take} from pile ${move.pile + 1} wins` : 'every move loses';
  return `${describeMisereFacts(piles, 'pile')}, so ${result}`;
}
