import { family, pilesLines, valuesWithXor } from 'grundy/generators';
import { MAX_PILES, MAX_STONES } from '../input.js';

export default {
  lost: family([2, 3, 4, 5, 10, 100, 1000, 10_000, MAX_PILES], (random, n) =>
    pilesLines(valuesWithXor(random, n, 0, 0, MAX_STONES)),
  ),
  'lost-small-piles': family([6, 51, 4097], (random, n) => pilesLines(valuesWithXor(random, n, 0, 0, 7))),
  'nearly-lost': family([3, 7, 20, 2000, MAX_PILES], (random, n) =>
    pilesLines(valuesWithXor(random, n, random.intOfAnyScale(1, 2 ** 20), 0, MAX_STONES)),
  ),
  'small-piles': family([5, 30], (random, n) => pilesLines(valuesWithXor(random, n, random.int(1, 7), 0, 7))),
  uniform: family([2, 3, 10, 1000, MAX_PILES], (random, n) => pilesLines(random.ints(n, 0, MAX_STONES))),
};
