import { expect, test } from 'vitest';
import { notation } from '../../../generators/index.js';
import { listTraits } from '../../../generators/stress/traits.js';

const FORMAT = notation('n:1..3 k:1..n / a[n]:-5..5');

test('traits name the bounds and the special values of an input', () => {
  expect(listTraits(FORMAT, '3 3\n0 -1 -5\n')).toEqual({
    bounds: ['n at its upper bound', 'k at its upper bound', 'a at its lower bound'],
    others: ['a descending', 'a = 0', 'a < 0', 'n = k'],
  });
  expect(listTraits(FORMAT, '2 1\n5 5\n').others).toEqual(
    expect.arrayContaining(['n just above its lower bound', 'every a at its upper bound', 'every a equal', 'n > k']),
  );
});

test('an input without the format has none', () => {
  expect(listTraits(FORMAT, '4 1\n1 1 1 1\n')).toEqual({ bounds: [], others: [] });
});
