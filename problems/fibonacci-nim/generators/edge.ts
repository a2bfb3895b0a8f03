import { edge, edgesAround } from 'grundy/generators';
import { LOST } from './_lost.js';

export default {
  four: edge('powers of 2 in place of Fibonacci numbers', () => [1, 4]),
  five: edge('"an odd pile is won"', () => [1, 5]),
  twelve: edge('leaving the nearest Fibonacci number, which can then be taken whole', () => [1, 12]),
  ...edgesAround(LOST),
};
