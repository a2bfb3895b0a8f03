import { edge, edgesAround } from 'grundy/generators';
import { LOST } from './_lost.js';

export default {
  three: edge('Fibonacci numbers in place of powers of 2', () => [1, 3]),
  six: edge('always taking one stone', () => [1, 6]),
  'lowest-bit-32': edge('a 32-bit shift or count of trailing zeros', () => [1, 3n << 32n]),
  ...edgesAround(LOST),
};
