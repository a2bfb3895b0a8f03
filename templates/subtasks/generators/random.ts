import { family } from 'grundy/generators';
import { MAX_COUNT, MAX_VALUE } from '../input.js';

// A family makes a test for each size. No test names a subtask: problem.yaml files them by their values.
export default {
  bits: family([10, 1000, MAX_COUNT], (random, n) => [n, random.ints(n, 0, 1)]),
  high: family([10, 1000, MAX_COUNT], (random, n) => [n, random.ints(n, MAX_VALUE - n, MAX_VALUE)]),
};
