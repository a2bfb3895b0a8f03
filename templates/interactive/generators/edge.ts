import { edge } from 'grundy/generators';
import { MAX_N } from '../input.js';

// An edge case names the mistake that it catches.
export default {
  'no-choice': edge('not guessing when one number is left', () => [[1, 1]]),
  lowest: edge('a search that never reaches 1', () => [[MAX_N, 1]]),
  highest: edge('a search that never reaches n', () => [[MAX_N, MAX_N]]),
};
