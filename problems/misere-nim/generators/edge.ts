import { edge, type Edge, pilesLines, valuesWithXor } from 'grundy/generators';
import { MAX_PILES, MAX_STONES } from '../input.js';

const fixedPiles = (catches: string, piles: number[]): Edge => edge(catches, () => pilesLines(piles));
const copies = (count: number, pile: number): number[] => Array<number>(count).fill(pile);

const oneBitLeft = Array.from({ length: 30 }, (_, bit): [string, Edge] => [
  `only-bit-${bit}`,
  edge(`losing bit ${bit} of the piles`, (random) =>
    pilesLines(valuesWithXor(random, 4 + (bit % 2), 1 << bit, 1, MAX_STONES)),
  ),
]);

export default {
  'one-stone': fixedPiles('the normal rule, where the last stone wins', [1]),
  'two-ones': fixedPiles('no special case for piles of one stone', [1, 1]),
  'one-pile-of-two': fixedPiles('treating a pile of 2 like a pile of 1', [2]),
  'two-twos': fixedPiles("the opposite of Nim's answer everywhere", [2, 2]),
  'lost-with-a-one': fixedPiles('a special case when any pile is 1', [1, 2, 3]),
  'looks-like-ones': fixedPiles('piles kept in a narrow type', copies(2, 2 ** 29 + 1)),
  'sum-wraps': fixedPiles('a 32-bit sum used to spot piles of one stone', [
    ...copies(4, MAX_STONES),
    2 ** 32 + 5 - 4 * MAX_STONES,
  ]),
  ...Object.fromEntries(oneBitLeft),
  'all-ones-even': fixedPiles('no special case for piles of one stone', copies(MAX_PILES, 1)),
  'all-ones-odd': fixedPiles('"piles of one stone are always won"', copies(MAX_PILES - 1, 1)),
  'all-largest': fixedPiles('an input buffer that is too small', copies(MAX_PILES, MAX_STONES)),
  'only-first-above-one': fixedPiles('looking only at the last pile', [3, ...copies(MAX_PILES - 2, 1)]),
  'only-last-above-one': fixedPiles('not reading every pile', [...copies(MAX_PILES - 1, 1), 2]),
  'two-above-one': fixedPiles('looking only at the first or the last pile', [
    ...copies(499, 1),
    7,
    7,
    ...copies(499, 1),
  ]),
};
