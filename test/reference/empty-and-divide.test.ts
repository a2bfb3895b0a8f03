import { emptyAndDivide } from 'grundy/reference';
import { expect, test } from 'vitest';
import { expectTheoremHolds } from '../support/theorem.js';

const { wins, winningMoves } = emptyAndDivide;

test('the theorem gives the outcome and the winning moves that search finds', () => {
  const sizes = Array.from({ length: 30 }, (_, index) => BigInt(index + 1));
  expectTheoremHolds(
    emptyAndDivide,
    sizes.flatMap((a) => sizes.map((b) => [a, b])),
  );
});

test('it is exact above 2^53, and gives moves without listing them all', () => {
  const odd = 10n ** 18n - 1n;
  const [first] = winningMoves([odd, odd + 1n]);
  expect([wins([odd, odd]), first]).toEqual([false, [1n, odd]]);
});
