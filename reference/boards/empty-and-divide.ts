import { explain, type Move, type Position, rules, winningMoves, wins } from '../empty-and-divide.js';
import type { Board } from './board.js';
import { drawPile, MAX_PILE, wrapLine } from './large-pile.js';
import { parseBigInt, requireWordCount } from './parse-input.js';

function parseTwoPiles(words: readonly string[], expected: string): Position {
  requireWordCount(words, 2, expected);
  return [parseBigInt(words[0], 'a pile', 1n, MAX_PILE), parseBigInt(words[1], 'a pile', 1n, MAX_PILE)];
}

export const emptyAndDivide: Board<Position, Move> = {
  help: [
    'There are two piles. Discard one, and split the other into two that are not',
    'empty. A player with no move loses.',
    'Type a move as the two new piles: 3 5 splits a pile of 8.',
    'To choose the start, give two piles of 1 to 10^18 stones, such as 12 7.',
  ].join('\n'),
  start(words, pick) {
    if (words.length === 0) return [BigInt(2 * pick(5, 15)), BigInt(pick(9, 30))];
    return parseTwoPiles(words, 'two piles, such as 12 7');
  },
  draw: (piles) => piles.map(drawPile).join('\n'),
  ending: (piles) => (piles.every((pile) => pile === 1n) ? 'loss' : undefined),
  readMove(piles, words) {
    const [x, y] = parseTwoPiles(words, 'the two new piles, such as 3 5');
    if (!piles.includes(x + y))
      throw new RangeError(`${x} + ${y} = ${x + y}, but the piles are ${piles.join(' and ')}`);
    return [x, y];
  },
  play: (piles, move) => rules.play(piles, move),
  describe: (_piles, [x, y]) => `split ${x + y} into ${x} and ${y}`,
  bestMove([a, b]) {
    const [move] = winningMoves([a, b]);
    return move ?? [1n, (a > b ? a : b) - 1n];
  },
  hint: (piles) =>
    wrapLine(
      `You ${wins(piles) ? 'can win' : 'lose against perfect play'}: two odd piles are lost. ${explain(piles)}.`,
    ),
};
