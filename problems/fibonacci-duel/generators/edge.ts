import { edge } from 'grundy/generators';
import { MAX_STONES } from '../input.js';

export default {
  smallest: edge('always going first', () => 2),
  three: edge('powers of 2 in place of Fibonacci numbers', () => 3),
  twelve: edge('leaving the nearest Fibonacci number, which can then be taken whole', () => 12),
  'below-largest-lost': edge('an off-by-one, or a sum of many terms', () => 6764),
  'largest-lost': edge('a table of Fibonacci numbers that stops too soon', () => 6765),
  'above-largest-lost': edge('a floating-point test for a Fibonacci number', () => 6766),
  'largest-first-move': edge('looking for a move only among small ones', () => 6765 + 2584),
  largest: edge('an array that is one too short', () => MAX_STONES),
};
