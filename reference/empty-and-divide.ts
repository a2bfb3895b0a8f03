/** Empty and divide: a move discards one of two piles and splits the other into two that are not empty. */
import type { Game } from './game.js';

export type Position = readonly [bigint, bigint];

/** The two new piles. */
export type Move = Position;

export const rules: Game<Position, Move> = {
  *moves(piles) {
    for (const pile of new Set(piles)) for (let part = 1n; part < pile; part++) yield [part, pile - part];
  },
  play: (_piles, parts) => parts,
  key: (piles) => piles.join(),
};

const isEven = (pile: bigint): boolean => pile % 2n === 0n;

/** The player to move loses exactly when both piles are odd. O(1). */
export function wins(piles: Position): boolean {
  return piles.some(isEven);
}

/** Every split of an even pile into two odd ones. There may be 10^18, so they come one by one, in O(1) each. */
export function* winningMoves(piles: Position): Generator<Move, void> {
  for (const pile of new Set(piles.filter(isEven)))
    for (let part = 1n; part < pile; part += 2n) yield [part, pile - part];
}

/** Who wins and why, in one line. */
export function explain(piles: Position): string {
  const [move] = winningMoves(piles);
  if (!move) return `${piles.join(' and ')} are both odd, so no move leaves two odd piles`;
  return `${move[0] + move[1]} is even, so splitting it into the odd piles ${move.join(' and ')} wins`;
}
