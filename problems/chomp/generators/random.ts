import { type Family, family, type Random } from 'grundy/generators';
import { MAX_CASES, MAX_SIDE } from '../input.js';

/** Only 1 x 1 is lost, so it makes up half of the cases. */
function familyOf(sizes: readonly number[], side: (random: Random) => bigint): Family {
  return family(sizes, (random, count) => [
    count,
    ...Array.from({ length: count }, () => (random.chance(0.5) ? [1, 1] : [side(random), side(random)])),
  ]);
}

export default {
  small: familyOf([10, 1000], (random) => random.big(1n, 4n)),
  uniform: familyOf([10, 100, MAX_CASES], (random) => random.big(1n, MAX_SIDE)),
  'any-scale': familyOf([10, 100, MAX_CASES], (random) => random.bigOfAnyScale(1n, MAX_SIDE)),
};
