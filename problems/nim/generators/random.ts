import { family, valuesWithXor } from 'grundy/generators';
import { MAX_PILES, MAX_STONES } from '../input.js';

const SIZES = [2, 3, 4, 5, 10, 100, 1000, 10_000, MAX_PILES];

export default {
  lost: family(SIZES, (random, n) => [n, valuesWithXor(random, n, 0, 0, MAX_STONES)]),
  'lost-small-piles': family([3, 6, 51, 4097, MAX_PILES - 1], (random, n) => [n, valuesWithXor(random, n, 0, 0, 7)]),
  'lost-large-piles': family([4, 70_000], (random, n) => [n, valuesWithXor(random, n, 0, 2 ** 29, MAX_STONES)]),
  'nearly-lost': family([3, 20, 2000, MAX_PILES], (random, n) => [
    n,
    valuesWithXor(random, n, 1 << random.int(0, 29), 0, MAX_STONES),
  ]),
  uniform: family([1, 2, 7, 1000, MAX_PILES], (random, n) => [n, random.ints(n, 0, MAX_STONES)]),
};
