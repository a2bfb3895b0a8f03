import * as sameAgain from '../dynamic-subtraction.js';
import * as twiceAsMany from '../fibonacci-nim.js';
import type { Game } from '../game.js';
import { largestMove, type Move, type Position, start, type Theorem } from '../quota-game.js';
import type { Board } from './board.js';
import { drawPile, LARGEST_PILE, wrapped } from './large-pile.js';
import { bigFrom, requireWords } from './words.js';

/** `limit` completes "at most ... the move before". */
function boardFor(game: Theorem & { readonly rules: Game<Position, Move> }, limit: string): Board<Position, Move> {
  return {
    help: [
      'There is one pile. The first move takes any number of stones but not all.',
      `Each later move takes at least 1 and at most ${limit} the move before.`,
      'Whoever takes the last stone wins. Type a move as the number to take.',
      'To choose the start, give a pile of 2 to 10^18 stones, such as 43. A second',
      'number sets the most that the first move may take.',
    ].join('\n'),
    start(words, pick) {
      if (words.length === 0) {
        const stones = BigInt(pick(20, 50));
        return start(game.wins(start(stones)) ? stones : stones + 1n);
      }
      if (words.length > 1) requireWords(words, 2, 'a pile, or a pile and a limit, such as 43 10');
      const stones = bigFrom(words[0], 'the pile', 2n, LARGEST_PILE);
      return words.length === 1 ? start(stones) : { stones, quota: bigFrom(words[1], 'the limit', 1n, stones) };
    },
    draw: (position) =>
      drawPile(position.stones) +
      (position.stones > 0n ? `\nThis move may take at most ${largestMove(position)}.` : ''),
    ending: (position) => (largestMove(position) === 0n ? 'loss' : undefined),
    readMove(position, words) {
      requireWords(words, 1, 'the number of stones to take, such as 1');
      return bigFrom(words[0], 'the number to take', 1n, largestMove(position));
    },
    play: (position, take) => game.rules.play(position, take),
    describe: (_position, take) => `take ${take}`,
    // When lost, taking 1 leaves the opponent the lowest quota and the most stones.
    bestMove: (position) => game.winningMoves(position).at(-1) ?? 1n,
    hint: (position) =>
      wrapped(`You ${game.wins(position) ? 'can win' : 'lose against perfect play'}: ${game.explain(position)}.`),
  };
}

export const dynamicSubtraction = boardFor(sameAgain, 'as many as');
export const fibonacciNim = boardFor(twiceAsMany, 'twice as many as');
