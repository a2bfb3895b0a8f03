import { family, pilesLines, valuesWithXor } from 'grundy/generators';
import { MAX_PILES, MAX_STONES } from '../input.js';

export default {
  lost: family([2, 3, 4, 7, 12, MAX_PILES - 1, MAX_PILES], (random, n) =>
    pilesLines(valuesWithXor(random, n, 0, 1, MAX_STONES)),
  ),
  'lost-small-piles': family([5, 9, MAX_PILES], (random, n) => pilesLines(valuesWithXor(random, n, 0, 1, 7))),
  'lost-large-piles': family([MAX_PILES, MAX_PILES], (random, n) =>
    pilesLines(valuesWithXor(random, n, 0, 480, MAX_STONES)),
  ),
  uniform: family([2, 3, 10, MAX_PILES], (random, n) => pilesLines(random.ints(n, 1, MAX_STONES))),
};
