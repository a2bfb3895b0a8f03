import { family, pilesLines, valuesWithXor } from 'grundy/generators';
import { MAX_PILES, MAX_STONES } from '../input.js';

export default {
  lost: family([2, 3, 4, 10, 1000, 2 ** 16, MAX_PILES], (random, n) =>
    pilesLines(valuesWithXor(random, n, 0, 1, MAX_STONES)),
  ),
  'lost-small-piles': family([7, 50, MAX_PILES - 1], (random, n) => pilesLines(valuesWithXor(random, n, 0, 1, 3))),
  uniform: family([MAX_PILES], (random, n) => pilesLines(random.ints(n, 1, MAX_STONES))),
};
