import { edge, type Lines, type Random } from 'grundy/generators';
import { MAX_CASES, MAX_SIDE } from '../input.js';

type Bar = readonly [bigint, bigint];

function casesOf(bars: readonly Bar[]): Lines {
  const fitting = bars.filter((bar) => bar.every((side) => side >= 1n && side <= MAX_SIDE));
  return [fitting.length, ...fitting];
}

function everyPair(sides: readonly bigint[]): Lines {
  return casesOf(sides.flatMap((rows) => sides.map((columns): Bar => [rows, columns])));
}

function aroundPowers(base: bigint): Lines {
  const bars: Bar[] = [];
  for (let power = base; power <= MAX_SIDE; power *= base)
    for (const side of [power - 1n, power, power + 1n]) bars.push([side, 1n], [1n, side], [side, side], [1n, 1n]);
  return casesOf(bars);
}

/** A bar whose area is 1 modulo 2^bits. Each Newton step doubles the number of correct bits in the modular inverse. */
function areaWrappingToOne(random: Random, bits: number): Bar {
  const rows = BigInt.asUintN(bits, random.big(1n, MAX_SIDE)) | 1n;
  let columns = 1n;
  for (let correctBits = 1; correctBits < bits; correctBits *= 2)
    columns = BigInt.asUintN(bits, columns * (2n - rows * columns));
  return [rows, columns];
}

const SIDE = Math.sqrt(MAX_CASES);

export default {
  'one-cell': edge('always answering Yes', () => [1, [1, 1]]),
  'one-row': edge('looking only at the rows', () => [1, [1, 2]]),
  'one-column': edge('looking only at the columns', () => [1, [2, 1]]),
  square: edge('the parity of the area, or "a square is lost"', () => [1, [3, 3]]),
  largest: edge('an integer type that is too narrow', () => [1, [MAX_SIDE, MAX_SIDE]]),
  'powers-of-two': edge('a side cut to its low bits', () => aroundPowers(2n)),
  'powers-of-ten': edge('a side judged by its first or last digit', () => aroundPowers(10n)),
  'area-wraps': edge('an area that overflows', (random) =>
    casesOf([32, 64].flatMap((bits) => Array.from({ length: 200 }, () => areaWrappingToOne(random, bits)))),
  ),
  'all-lost': edge('state kept from one case to the next', () =>
    casesOf(Array.from({ length: MAX_CASES }, () => [1n, 1n])),
  ),
  'all-small': edge('a rule guessed from the first few bars', () =>
    everyPair(Array.from({ length: SIDE }, (_, index) => BigInt(index + 1))),
  ),
  'all-large': edge('an input buffer that is too small', () =>
    everyPair(Array.from({ length: SIDE }, (_, index) => MAX_SIDE - BigInt(index))),
  ),
};
