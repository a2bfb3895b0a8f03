import { edge, type Lines } from 'grundy/generators';
import { MAX_CASES, MAX_STONES } from '../input.js';

function everyPair(piles: readonly bigint[]): Lines {
  return [piles.length ** 2, ...piles.flatMap((a) => piles.map((b) => [a, b]))];
}

/** The piles around each power of `base`, on either side of a small pile, an equal one and a neighbour. */
function aroundPowers(base: bigint): Lines {
  const piles: bigint[] = [];
  for (let power = base; power <= MAX_STONES; power *= base) piles.push(power - 1n, power, power + 1n, power + 2n);
  const cases = piles
    .flatMap((pile) =>
      [1n, 2n, pile, pile + 1n].flatMap((other) => [
        [pile, other],
        [other, pile],
      ]),
    )
    .filter((pair) => pair.every((pile) => pile <= MAX_STONES));
  return [cases.length, ...cases];
}

const SIDE = Math.sqrt(MAX_CASES);

export default {
  'no-move': edge('always answering Yes', () => [1, [1, 1]]),
  'first-is-two': edge('looking only at the second pile', () => [1, [2, 1]]),
  'second-is-two': edge('looking only at the first pile', () => [1, [1, 2]]),
  'both-even': edge('the parity of the sum', () => [1, [2, 2]]),
  'halves-are-even': edge('splitting a pile in half', () => [1, [4, 1]]),
  'smaller-is-even': edge('always splitting the larger pile', () => [1, [9, 2]]),
  largest: edge('an integer type that is too narrow', () => [1, [MAX_STONES, MAX_STONES]]),
  'largest-lost': edge('piles read as doubles', () => [1, [MAX_STONES - 1n, MAX_STONES - 1n]]),
  'powers-of-two': edge('a pile or a product that overflows', () => aroundPowers(2n)),
  'powers-of-ten': edge('a borrow lost in subtracting from a string of digits', () => aroundPowers(10n)),
  'all-small': edge('a rule guessed from the first few piles', () =>
    everyPair(Array.from({ length: SIDE }, (_, index) => BigInt(index + 1))),
  ),
  'all-large': edge('an input buffer that is too small', () =>
    everyPair(Array.from({ length: SIDE }, (_, index) => MAX_STONES - BigInt(index))),
  ),
};
