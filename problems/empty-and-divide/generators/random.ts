import { type Family, family, type Random } from 'grundy/generators';
import { MAX_CASES, MAX_STONES } from '../input.js';

function familyOf(sizes: readonly number[], pile: (random: Random) => bigint): Family {
  return family(sizes, (random, count) => [
    count,
    ...Array.from({ length: count }, () => [pile(random), pile(random)]),
  ]);
}

export default {
  uniform: familyOf([1, 10, MAX_CASES], (random) => random.big(1n, MAX_STONES)),
  'any-scale': familyOf([2, 100, MAX_CASES], (random) => random.bigOfAnyScale(1n, MAX_STONES)),
  lost: familyOf([1, 3, 1000], (random) => 2n * random.bigOfAnyScale(1n, MAX_STONES / 2n) - 1n),
};
