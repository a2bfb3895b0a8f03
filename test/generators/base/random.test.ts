import { Random, valuesWithXor } from 'grundy/generators';
import { expect, test } from 'vitest';

test("a seed's values never change, since setters' tests are made from them", () => {
  const random = new Random('grundy');
  const values = [random.ints(3, 0, 1e9), random.big(0n, 10n ** 18n), random.real(0, 1), random.shuffle([1, 2, 3, 4])];
  expect(values.join(' ')).toMatchInlineSnapshot(
    `"657800338,177108784,283562522 793019204396090843 0.007230005959574459 1,4,3,2"`,
  );
});

test('neighbouring seeds start evenly spread', () => {
  const counts = [0, 0, 0, 0];
  for (let seed = 0; seed < 4000; seed++) counts[new Random(seed).int(0, 3)]++;
  expect(counts.map((count) => Math.round(count / 200))).toEqual([5, 5, 5, 5]);
});

test('values of any scale cover their range and keep to it', () => {
  const random = new Random(1);
  const sorted = (draw: () => number | bigint) =>
    [...new Set(Array.from({ length: 500 }, () => Number(draw())))].sort();
  expect(sorted(() => random.intOfAnyScale(3, 8))).toEqual([3, 4, 5, 6, 7, 8]);
  expect(sorted(() => random.bigOfAnyScale(3n, 8n))).toEqual([3, 4, 5, 6, 7, 8]);
});

test('distinct values are distinct', () => {
  expect(new Random(1).distinct(5, 1, 5).sort()).toEqual([1, 2, 3, 4, 5]);
});

test.for([2, 3, 1000])('%i piles are built to have a given XOR', (count) => {
  const piles = valuesWithXor(new Random(count), count, 5, 1, 1e9);
  expect([piles.length, piles.reduce((a, b) => a ^ b), piles.every((pile) => pile >= 1 && pile <= 1e9)]).toEqual([
    count,
    5,
    true,
  ]);
});
