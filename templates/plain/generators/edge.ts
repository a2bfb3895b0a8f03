import { edge } from 'grundy/generators';
import { MAX_COUNT, MAX_VALUE } from '../input.js';

// An edge case names the mistake that it catches.
export default {
  'one-zero': edge('printing nothing for a sum of 0', () => [1, [0]]),
  'all-largest': edge('a 32-bit sum', () => [MAX_COUNT, Array<number>(MAX_COUNT).fill(MAX_VALUE)]),
};
