import type { Outcome } from '../game.js';

/** A game as a person plays it with `grundy play`. Its texts are plain, and fit 80 columns. */
export interface Board<Position, Move> {
  /** The rules, how to type a move, and how to give a starting position, with the largest allowed. */
  readonly help: string;
  /**
   * The starting position that these words give. With no words, one that the first player can win,
   * varied by `pick`. Throws a `RangeError` that says what is wrong with the words.
   */
  start(words: readonly string[], pick: (min: number, max: number) => number): Position;
  draw(position: Position): string;
  /** How the game has ended for the player to move, if it has. */
  ending(position: Position): Outcome | undefined;
  /** The move that these words give. Throws a `RangeError` that says why it is not legal. */
  readMove(position: Position, words: readonly string[]): Move;
  play(position: Position, move: Move): Position;
  /** Describes a move in words that can follow "I" or "You", such as "take 3 from pile 2". */
  describe(position: Position, move: Move): string;
  /** A winning move if there is one, else one that draws, else one that prolongs the game. */
  bestMove(position: Position): Move;
  /** Who wins from here, the reason, and what to play. */
  hint(position: Position): string;
}
