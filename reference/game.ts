/** The result for the player to move, under perfect play. */
export type Outcome = 'win' | 'draw' | 'loss';

/** The rules of a finite impartial game: both players have the same moves, and no position can repeat. */
export interface Game<Position, Move> {
  moves(position: Position): Iterable<Move>;
  /** The position after a legal move. */
  play(position: Position, move: Move): Position;
  /** The memoization key. Positions with the same key must be equivalent, so a key may merge symmetric ones. */
  key(position: Position): string | number | bigint;
  /** The outcome if the game is over, for games that can end while a player still has a move, or in a win or a draw. */
  ending?(position: Position): Outcome | undefined;
}
