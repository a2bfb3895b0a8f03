import { fibonacciNim } from 'grundy/reference';
import { expect, test } from 'vitest';

const { start, lostPiles, winningMoves } = fibonacciNim;

test('a pile may have several winning moves', () => {
  expect(winningMoves(start(17n))).toEqual([1n, 4n]);
  expect(winningMoves(start(43n))).toEqual([1n, 9n]);
});

test('it is exact above 2^53', () => {
  const largest = 679_891_637_638_612_258n;
  expect(lostPiles(10n ** 18n)).toHaveLength(86);
  expect(winningMoves(start(largest))).toEqual([]);
  expect(winningMoves(start(largest + 1n))).toEqual([1n]);
});
