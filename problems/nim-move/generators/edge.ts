import { edge, type Edge, pilesLines, valuesWithXor } from 'grundy/generators';
import { MAX_PILES, MAX_STONES } from '../input.js';

const fixedPiles = (catches: string, ...piles: number[]): Edge => edge(catches, () => pilesLines(piles));

/** The only pile with the XOR's top bit lies between two larger piles that cancel out. */
const onePileWorks = (catches: string, xor: number): Edge => fixedPiles(catches, 2 ** 29, xor, 2 ** 29);

export default {
  'one-empty-pile': fixedPiles('always answering Yes', 0),
  'one-stone': fixedPiles('the misere rule, or piles counted from 0', 1),
  'one-largest-pile': fixedPiles('never taking a whole pile', MAX_STONES),
  'two-ones': fixedPiles('a sum or an OR in place of XOR', 1, 1),
  'lost-without-pairs': fixedPiles('"lost only if the piles pair up"', 3, 5, 6),
  'empty-piles-first': fixedPiles('taking from an empty pile, or stopping at one', 0, 0, 6, 5),
  'largest-pile-fails': fixedPiles('always taking from the largest pile', 8, 3, 9),
  'less-than-the-xor': fixedPiles('taking as many stones as the XOR', 7, 8),
  'lowest-bit-misleads': fixedPiles("choosing a pile by the XOR's lowest bit", 1, 2),
  neighbours: fixedPiles('piles read as 32-bit floats', MAX_STONES - 1, MAX_STONES),
  'every-bit': fixedPiles('losing any one bit of the XOR', 2 ** 29 - 1, 2 ** 29),
  'only-lowest-bit': onePileWorks('a loop over bits that stops before bit 0', 1),
  'only-bit-16': onePileWorks('an XOR kept in 16 bits', 2 ** 16),
  'just-below-a-power': onePileWorks('a top bit found by a rounded logarithm', 2 ** 29 - 1),
  'only-top-bit': fixedPiles('a loop over bits that starts too low', 5, 2 ** 29 + 5),
  'sum-wraps': fixedPiles(
    'a 32-bit sum used to spot an empty board',
    ...Array<number>(7).fill(2 ** 29),
    2 ** 29 - 1,
    1,
  ),
  'all-empty': edge('assuming that there is a move', () => pilesLines(Array<number>(MAX_PILES).fill(0))),
  'all-largest': edge('an input buffer that is too small', () => pilesLines(Array<number>(MAX_PILES).fill(MAX_STONES))),
  'only-first-pile': edge('skipping the first pile', (random) =>
    pilesLines([MAX_STONES, ...random.ints(999, 0, 2 ** 29 - 1)]),
  ),
  'only-last-pile': edge('working out the XOR again for each pile, or a pile number in 16 bits', (random) =>
    pilesLines([...valuesWithXor(random, MAX_PILES - 1, 12_345, 0, 2 ** 29 - 1), MAX_STONES]),
  ),
};
