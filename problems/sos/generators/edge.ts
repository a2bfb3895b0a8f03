import { edge, type Lines } from 'grundy/generators';
import { MAX_CASES, MAX_CELLS } from '../input.js';

/** Lengths that look like those around the thresholds when only their low digits in this base are kept. */
function aroundPowers(base: bigint): Lines {
  const lengths: bigint[] = [];
  for (let power = base; power <= MAX_CELLS; power *= base)
    for (let step = -2n; step <= 17n; step++)
      if (power + step >= 1n && power + step <= MAX_CELLS) lengths.push(power + step);
  return [lengths.length, ...lengths];
}

function many(cells: (index: bigint) => bigint): Lines {
  return [MAX_CASES, ...Array.from({ length: MAX_CASES }, (_, index) => cells(BigInt(index)))];
}

export default {
  one: edge('a row too short for SOS', () => [1, 1]),
  five: edge('a win for the first player before 7 cells', () => [1, 5]),
  seven: edge('no win for the first player until after 7 cells', () => [1, 7]),
  fourteen: edge('a win for the second player before 16 cells', () => [1, 14]),
  fifteen: edge('one threshold for both players', () => [1, 15]),
  sixteen: edge('no win for the second player until after 16 cells', () => [1, 16]),
  largest: edge('an integer type that is too narrow', () => [1, MAX_CELLS]),
  'largest-odd': edge('a length read as a double', () => [1, MAX_CELLS - 1n]),
  'powers-of-two': edge('a length cut to its low bits', () => aroundPowers(2n)),
  'powers-of-ten': edge('a length cut to its last digits, or compared as text', () => aroundPowers(10n)),
  'all-small': edge('a rule guessed from the first few lengths', () => many((index) => index + 1n)),
  'all-large': edge('an input buffer that is too small', () => many((index) => MAX_CELLS - index)),
};
