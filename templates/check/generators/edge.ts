import { edge } from 'grundy/generators';
import { MAX_N } from '../input.js';

// An edge case names the mistake that it catches.
export default {
  two: edge('"an even number is not prime"', () => 2),
  square: edge('stopping short of the square root', () => 31_607 ** 2),
  'large-prime': edge('trying every divisor up to n', () => 999_999_937),
  largest: edge('a table that is too small', () => MAX_N),
};
