import * as dynamicSubtractionTheory from '../dynamic-subtraction.js';
import * as fibonacciNimTheory from '../fibonacci-nim.js';
import type { Game } from '../game.js';
import { largestMove, type Move, type Position, start, type Theorem } from '../quota-game.js';
import type { Board } from './board.js';
import { drawPile, MAX_PILE, wrapLine } from './large-pile.js';
import { parseBigInt, requireWordCount } from './parse-input.js';

/** `limit` fills the gap in the help's sentence "at most ... the move before". */
function createQuotaBoard(
  game: Theorem & { readonly rules: Game<Position, Move> },
  limit: string,
): Board<Position, Move> {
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
      if (words.length > 1) requireWordCount(words, 2, 'a pile, or a pile and a limit, such as 43 10');
      const stones = parseBigInt(words[0], 'the pile', 2n, MAX_PILE);
      return words.length === 1 ? start(stones) : { stones, quota: parseBigInt(words[1], 'the limit', 1n, stones) };
    },
    draw: (position) =>
      drawPile(position.stones) +
      (position.stones > 0n ? `\nThis move may take at most ${largestMove(position)}.` : ''),
    ending: (position) => (largestMove(position) === 0n ? 'loss' : undefined),
    readMove(position, words) {
      requireWordCount(words, 1, 'the number of stones to take, such as 1');
      return parseBigInt(words[0], 'the number to take', 1n, largestMove(position));
    },
    play: (position, take) => game.rules.play(position, take),
    describe: (_position, take) => `take ${take}`,
    // In a lost position, taking 1 leaves the opponent the lowest quota and the most stones.
    bestMove: (position) => game.winningMoves(position).at(-1) ?? 1n,
    hint: (position) =>
      wrapLine(`You ${game.wins(position) ? 'can win' : 'lose against perfect play'}: ${game.explain(position)}.`),
  };
}

export const dynamicSubtraction = createQuotaBoard(dynamicSubtractionTheory, 'as many as');
export const fibonacciNim = createQuotaBoard(fibonacciNimTheory, 'twice as many as');
