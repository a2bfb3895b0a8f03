/** What perfect play gives the player to move. */
export type Outcome = 'win' | 'draw' | 'loss';

/** The rules of a game for two players who have the same moves, in which no position can come round again. */
export interface Game<Position, Move> {
  moves(position: Position): Iterable<Move>;
  /** The position after a legal move. */
  play(position: Position, move: Move): Position;
  /** Positions with one key must be as good as each other, so a key may merge symmetric ones. */
  key(position: Position): string | number | bigint;
  /** For a game that can end otherwise than by a player having no move: how it has ended, if it has. */
  ending?(position: Position): Outcome | undefined;
}
