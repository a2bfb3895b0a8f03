import fc from 'fast-check';
import { type Format, Random } from 'grundy/generators';
import { describe, expect, test } from 'vitest';
import { traceOf } from '../../../generators/format/format.js';
import { applyEdit } from '../../../generators/shrink/redraw.js';
import { FORMATS } from '../formats.js';

describe.for(Object.entries<Format<unknown>>(FORMATS))('the laws, for %s', ([, input]) => {
  const forAllDraws = (law: (text: string, seed: number, size: number) => void) =>
    fc.assert(
      fc.property(fc.nat(), fc.nat(60), (seed, size) => void law(input.draw(new Random(seed), size), seed, size)),
      { seed: 1, numRuns: 200 },
    );

  test('a draw is valid, and parses back to itself', () =>
    forAllDraws((text) => {
      expect(input.validate(text)).toEqual(input.parse(text.replaceAll('\n', ' \r\n')));
      expect(applyEdit(input.definition, traceOf(input, text), {})?.text).toBe(text);
    }));

  test('the same seed gives the same input', () =>
    forAllDraws((text, seed, size) => expect(input.draw(new Random(seed), size)).toBe(text)));
});

test('a size caps lengths, not values, and is reached', () => {
  const drawn = Array.from({ length: 200 }, (_, seed) => FORMATS.array.parse(FORMATS.array.draw(new Random(seed), 7)));
  expect(Math.max(...drawn.map(({ length }) => length))).toBe(7);
  expect(drawn.flat()).toEqual(expect.arrayContaining([-1e9, 0, 1e9]));
});

test('values above 2^53 stay exact', () => {
  expect(FORMATS.mixed.parse('9007199254740993 9007199254740993 9007199254740995 -0.25 a汉')).toEqual([
    9007199254740993n,
    [9007199254740993n, 9007199254740995n],
    -0.25,
    'a汉',
  ]);
});

test.for([
  ['array', '2\n1\n', 'line 2: expected a, found the end of the line'],
  ['array', '1\n1 2\n', 'line 2: expected the end of the line, found "2"'],
  ['array', '1\n1', 'found the end of the input'],
  ['array', '1\n1\n\n', 'line 3: expected the end of the input, found an empty line'],
  ['array', '2\n1  2\n', 'an extra space'],
  ['array', '1\r\n1\n', 'line 1: expected the end of the line'],
  ['array', '01\n1\n', 'n must be an integer'],
  ['array', '1\n-0\n', 'a must be an integer'],
  ['array', '1\n1000000001\n', 'line 2: a is 1000000001, outside -1000000000..1000000000'],
  ['cases', '1\n2\n1 1\n', 'p holds 1 twice'],
  [
    'cases',
    `2\n60\n${Array.from({ length: 60 }, (_, at) => at + 1).join(' ')}\n41\n`,
    'line 4: the sum of n is above 100',
  ],
  ['mixed', '2 1 2 1 a\n', 'above is 1, outside 2..'],
  ['mixed', '1 1 1 0.1234 a\n', 'at most 3 decimals'],
  ['mixed', '1 1 1 1 ac\n', 's may not contain "c"'],
  ['mixed', '1 1 1 0 a\n', 'x is not 0'],
] as const)('the validator of %s refuses case %#', ([name, text, message]) => {
  expect(() => FORMATS[name].validate(text)).toThrow(message);
});
