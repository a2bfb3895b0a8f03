import {
  AMOUNTS,
  explain,
  MAX_STONES,
  MAX_USES,
  type Move,
  type Position,
  rules,
  winningMoves,
  wins,
} from '../thirty-one.js';
import type { Board } from './board.js';
import { drawPile, wrapLine } from './large-pile.js';
import { parseInteger, requireWordCount } from './parse-input.js';

const ALL_USES = AMOUNTS.map(() => MAX_USES);

export const thirtyOne: Board<Position, Move> = {
  help: [
    'There is one pile, and a move takes 1 to 6 stones. Each amount can be used only',
    'so many times, by both players together. A player with no move loses.',
    'Type a move as the number to take.',
    `To choose the start, give a pile of at most ${MAX_STONES} stones, such as 31. Each amount`,
    `has ${MAX_USES} uses, unless six counts of at most ${MAX_USES} follow: 20 4 0 2 2 1 3.`,
  ].join('\n'),
  start(words, pick) {
    if (words.length === 0) {
      let stones = pick(29, 40);
      while (!wins({ stones, uses: ALL_USES })) stones++;
      return { stones, uses: ALL_USES };
    }
    if (words.length > 1) requireWordCount(words, 1 + AMOUNTS.length, 'a pile, or a pile and six counts');
    const stones = parseInteger(words[0], 'the pile', 1, MAX_STONES);
    if (words.length === 1) return { stones, uses: ALL_USES };
    return {
      stones,
      uses: AMOUNTS.map((amount) => parseInteger(words[amount], `the count for ${amount}`, 0, MAX_USES)),
    };
  },
  draw: ({ stones, uses }) =>
    [drawPile(BigInt(stones)), `amount     ${AMOUNTS.join('  ')}`, `uses left  ${uses.join('  ')}`].join('\n'),
  ending: (position) => ([...rules.moves(position)].length === 0 ? 'loss' : undefined),
  readMove({ stones, uses }, words) {
    requireWordCount(words, 1, 'the number of stones to take, such as 1');
    const take = parseInteger(words[0], 'the number to take', 1, Math.min(AMOUNTS.length, stones));
    if (uses[take - 1] === 0) throw new RangeError(`the amount ${take} is used up`);
    return take;
  },
  play: (position, take) => rules.play(position, take),
  describe: (_position, take) => `take ${take}`,
  bestMove: (position) => winningMoves(position)[0] ?? Math.min(...rules.moves(position)),
  hint: (position) =>
    wrapLine(`You ${wins(position) ? 'can win' : 'lose against perfect play'}: ${explain(position)}.`),
};
