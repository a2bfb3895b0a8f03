import { dynamicSubtraction } from 'grundy/reference';
import { expect, test } from 'vitest';

const { start, terms, winningMoves, explain } = dynamicSubtraction;

test('it is exact above 2^53', () => {
  const power = 2n ** 59n;
  expect(winningMoves(start(power))).toEqual([]);
  expect(winningMoves(start(power + 1n))).toEqual([1n]);
  expect(terms(power - 1n)).toHaveLength(59);
});

test.for([
  [44n, 43n, '44 = 32 + 8 + 4 in powers of 2, so taking the smallest term, 4, wins'],
  [44n, 3n, '44 = 32 + 8 + 4 in powers of 2, and the smallest term is above the limit of 3, so every move loses'],
  [255n, 1n, '255 = 128 + ... + 2 + 1 in powers of 2, so taking the smallest term, 1, wins'],
  [8n, 7n, "8 is a power of 2 and can't be taken whole, so every move loses"],
  [8n, 8n, 'the whole pile may be taken, which wins'],
  [0n, 1n, 'no stone is left, so there is no move'],
] as const)('it explains %s stones with a quota of %s', ([stones, quota, reason]) => {
  expect(explain({ stones, quota })).toBe(reason);
});
