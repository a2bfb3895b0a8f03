import { family } from 'grundy/generators';
import { MAX_COUNT, MAX_VALUE } from '../input.js';

// A family makes a test for each size. A test is a list of lines.
export default {
  uniform: family([2, 10, 1000, MAX_COUNT], (random, n) => [n, random.ints(n, 0, MAX_VALUE)]),
};
