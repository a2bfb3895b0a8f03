import { type Family, family, type Random } from 'grundy/generators';
import { MAX_CASES, MAX_CELLS } from '../input.js';

function familyOf(sizes: readonly number[], cells: (random: Random) => bigint): Family {
  return family(sizes, (random, count) => [count, ...Array.from({ length: count }, () => cells(random))]);
}

export default {
  short: familyOf([10, MAX_CASES], (random) => random.big(1n, 20n)),
  uniform: familyOf([1, 10, MAX_CASES], (random) => random.big(1n, MAX_CELLS)),
  'any-scale': familyOf([2, 100, MAX_CASES], (random) => random.bigOfAnyScale(1n, MAX_CELLS)),
};
