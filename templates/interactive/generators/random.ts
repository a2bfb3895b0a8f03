import { family } from 'grundy/generators';
import { MAX_N } from '../input.js';

// A family makes a test for each size. A test is a list of lines.
export default {
  uniform: family([20, 1000, 1e6, MAX_N], (random, n) => [[n, random.int(1, n)]]),
};
