import type { Reader } from 'grundy/generators';
import { expect, test } from 'vitest';
import { readerOver, Rejection, runCheck } from '../../../generators/output/reader.js';

function reasonFor(text: string, check: (output: Reader) => unknown) {
  const output = readerOver(text, (reason) => new Rejection(reason));
  return runCheck(output, () => void check(output));
}

test('a reader gives typed values, whatever the spacing and the case', () => {
  const output = readerOver(' yES\r\n-3\t9007199254740993\n\n1e-2 x ', Error);
  const values = [
    output.keyword('No', 'Yes'),
    output.int('i', -5, 5),
    output.big('k', 1n, 10n ** 18n),
    output.real('r'),
  ];
  expect([...values, output.atEnd(), output.word('w'), output.atEnd()]).toEqual([
    'Yes',
    -3,
    9007199254740993n,
    0.01,
    false,
    'x',
    true,
  ]);
});

test.for([
  ['', 'the output is empty: expected "Yes" or "No"'],
  ['Maybe', 'expected "Yes" or "No", found "Maybe"'],
  ['Yes', 'the output ends early: expected k'],
  ['Yes 1.0', 'k must be an integer, not "1.0"'],
  ['Yes 4294967297', 'k is 4294967297, outside 1..6'],
  [`Yes ${'9'.repeat(1e6)}`, `k is ${'9'.repeat(40)}..., outside 1..6`],
  ['Yes 1 nan', 'x must be a number, not "nan"'],
  ['Yes 1 2 3', 'extra output after the answer: "3"'],
  ['Yes 1 2', undefined],
])('malformed text is rejected with its reason: %#', async ([text, reason]) => {
  expect(
    await reasonFor(text!, (output) => [output.keyword('Yes', 'No'), output.int('k', 1, 6), output.real('x')]),
  ).toBe(reason);
});

test('an error in the checker is not a rejection', async () => {
  await expect(reasonFor('1', () => BigInt(0.5))).rejects.toThrow(RangeError);
});
