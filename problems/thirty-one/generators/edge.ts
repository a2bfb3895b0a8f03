import { edge } from 'grundy/generators';
import { thirtyOne } from 'grundy/reference';
import { MAX_CASES } from '../input.js';
import { casesOf, totalOf } from './_cases.js';

const { AMOUNTS, MAX_STONES, MAX_USES } = thirtyOne;
const FULL = AMOUNTS.map(() => MAX_USES);

function everyPile(uses: readonly number[]): thirtyOne.Position[] {
  return Array.from({ length: MAX_STONES + 1 }, (_, stones) => ({ stones, uses }));
}

export default {
  'no-stones': edge('a move from an empty pile', () => [1, [0, ...FULL]]),
  'no-uses': edge('ignoring the counts', () => [1, [MAX_STONES, 0, 0, 0, 0, 0, 0]]),
  'whole-pile': edge('forbidding a move that takes the last stone', () => [1, [6, ...FULL]]),
  'too-few-stones': edge('taking more than the pile holds', () => [1, [5, 0, 0, 0, 0, 0, 4]]),
  'shared-use': edge('counts for each player in place of shared ones', () => [1, [2, 1, 0, 0, 0, 0, 0]]),
  'thirty-one': edge('moving to a multiple of 7', () => [1, [31, ...FULL]]),
  'twenty-nine': edge('"lost only at multiples of 7"', () => [1, [29, ...FULL]]),
  'one-amount': edge('an amount that is never tried, or an off-by-one in its count', () =>
    casesOf(AMOUNTS.flatMap((only) => everyPile(AMOUNTS.map((amount) => (amount === only ? MAX_USES : 0))))),
  ),
  'around-the-total': edge('parity, used before the pile is large enough', (random) =>
    casesOf(
      Array.from({ length: 100 }, () => random.ints(AMOUNTS.length, 0, 2)).flatMap((uses) =>
        everyPile(uses).filter(({ stones }) => Math.abs(stones - totalOf(uses)) <= AMOUNTS.length),
      ),
    ),
  ),
  'every-pile': edge('a memory that leaves out the pile, or a table that is too small', () => casesOf(everyPile(FULL))),
  'all-large': edge('a search without memory', () =>
    casesOf(Array.from({ length: MAX_CASES }, (_, index) => ({ stones: MAX_STONES - (index % 30), uses: FULL }))),
  ),
};
