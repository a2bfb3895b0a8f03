import { edge, pilesLines, valuesWithXor } from 'grundy/generators';
import { MAX_PILES, MAX_STONES } from '../input.js';

const copies = (count: number, pile: number): number[] => Array<number>(count).fill(pile);

// A program that drops any one bit, as a narrow type or a short loop over bits does, fails its test.
const oneBitLeft = Array.from(
  { length: 30 },
  (_, bit) =>
    [
      `only-bit-${bit}`,
      edge(`losing bit ${bit} of the piles`, (random) => pilesLines(valuesWithXor(random, 5, 1 << bit, 0, MAX_STONES))),
    ] as const,
);

export default {
  'one-empty-pile': edge('always answering Yes', () => pilesLines([0])),
  'one-stone': edge('the misere rule, where the last stone loses', () => pilesLines([1])),
  'one-largest-pile': edge('an array indexed by the size of a pile', () => pilesLines([MAX_STONES])),
  'two-ones': edge('a sum or an OR in place of XOR', () => pilesLines([1, 1])),
  'three-ones': edge('treating piles of one stone as in misere Nim', () => pilesLines([1, 1, 1])),
  'even-sum': edge('the parity of the sum', () => pilesLines([1, 3])),
  'lost-without-pairs': edge('"lost only if the piles pair up"', () => pilesLines([3, 5, 6])),
  'empty-piles-between': edge('stopping at an empty pile', () => pilesLines([5, 0, 0, 5])),
  'lost-prefix': edge('stopping once the XOR reaches 0', () => pilesLines([4, 4, 9])),
  neighbours: edge('piles read as 32-bit floats', () => pilesLines([MAX_STONES, MAX_STONES - 1])),
  'sum-wraps': edge('a 32-bit sum used to spot an empty board', () =>
    pilesLines([...copies(4, MAX_STONES), 2 ** 32 - 4 * MAX_STONES]),
  ),
  ...Object.fromEntries(oneBitLeft),
  'all-empty': edge('assuming that there is a move', () => pilesLines(copies(MAX_PILES, 0))),
  'all-ones-even': edge('a special case for piles of one stone', () => pilesLines(copies(MAX_PILES, 1))),
  'all-ones-odd': edge('a special case for piles of one stone', () => pilesLines(copies(MAX_PILES - 1, 1))),
  'all-largest': edge('an input buffer that is too small', () => pilesLines(copies(MAX_PILES, MAX_STONES))),
  'all-largest-odd': edge('"equal piles are lost"', () => pilesLines(copies(MAX_PILES - 1, MAX_STONES))),
  'only-first-pile': edge('skipping the first pile', () => pilesLines([1, ...copies(MAX_PILES - 1, 0)])),
  'only-last-pile': edge('not reading every pile', () => pilesLines([...copies(MAX_PILES - 1, 0), 1])),
};
