import { family } from 'grundy/generators';
import { MAX_N } from '../input.js';

// A family makes a test for each size.
export default {
  near: family([100, 10_000, 1e6, MAX_N], (random, size) => random.int(size / 2, size)),
};
