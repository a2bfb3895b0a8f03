import { edge } from 'grundy/generators';
import { MAX_COUNT, MAX_VALUE } from '../input.js';

// An edge case names the mistake that it catches.
export default {
  'one-value': edge('pairing a value with itself', () => [1, [MAX_VALUE]]),
  'all-zeros': edge('a 32-bit count', () => [MAX_COUNT, Array<number>(MAX_COUNT).fill(0)]),
};
