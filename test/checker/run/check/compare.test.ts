import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compare } from '../../../../checker/run/check/compare.js';
import { parseComparison } from '../../../../checker/readers/common/comparison-options.js';
import { fileWith } from '../../../support/files.js';

const options = (words: string) => parseComparison(words.match(/\S+/g) ?? [], (message) => new Error(message));
const fault = (output: string, answer: string, words = '') =>
  compare(Buffer.from(output, 'latin1'), Buffer.from(answer, 'latin1'), options(words));
const onDisk = (text: string) => ({ path: fileWith('file', text), length: text.length });

test.for([
  ['Yes\r\n', 'Yes\n', ''],
  ['1 2   \n3', '1 2\n3\n', ''],
  ['\n\t1\v\f2', '1 2\n', ''],
  ['yES', 'Yes', ''],
  ['', '\n', ''],
  ['inf', 'inf', 'float_tolerance 1e-6'],
  ['1.0000005', '1', 'float_tolerance 1e-6'],
  ['+.5e0', '0.5', 'float_absolute_tolerance 0'],
  ['1000000.5', '1e6', 'float_relative_tolerance 1e-6'],
  ['-0.0', '0', 'float_relative_tolerance 1e-6'],
  ['A  b\n', 'a  b\n', 'space_change_sensitive'],
])('%j matches %j %s', ([output, answer, words]) => {
  expect(fault(output, answer, words)).toBeUndefined();
});

test.for([
  ['No', 'Yes', '', 'line 1: expected "Yes", found "No"'],
  ['1\n\n2 4', '1\n2 3', '', 'line 3, token 2: expected "3", found "4"'],
  ['Yes\nYes', 'Yes', '', 'line 2: extra output after the answer: "Yes"'],
  [' \n', 'Yes', '', 'the output is empty: expected "Yes"'],
  ['1\n2\n', '1 2 3', '', 'the output ends early, after line 2: expected "3"'],
  ['1.0', '1', '', 'expected "1"'],
  ['yes', 'Yes', 'case_sensitive', 'expected "Yes"'],
  ['\xc3\x89', '\xc3\xa9', '', 'expected "é", found "É"'],
  ['\xff', '\xfe', '', 'expected'],
  ['Yes\0', 'Yes', '', 'found "Yes\\u0000"'],
  ['1\xa02', '1 2', '', 'expected "1"'],
  ['nan', '1.5', 'float_tolerance 1e-6', 'found "nan"'],
  ['0', 'inf', 'float_tolerance 1e-6', 'expected "inf"'],
  ['1e999', '1', 'float_tolerance 1e-6', 'found "1e999"'],
  ['0', '1e999', 'float_tolerance 1e-6', 'found "0"'],
  ['0x10', '16', 'float_tolerance 1e-6', 'found "0x10"'],
  ['1000000.5', '1e6', 'float_absolute_tolerance 1e-6', 'expected'],
  ['1e-9', '0', 'float_relative_tolerance 1e-6', 'expected'],
  ['a b', 'a b\n', 'space_change_sensitive', 'expected "\\n", found the end'],
  [' a', 'a', 'space_change_sensitive', 'expected a token, found " "'],
])('%j does not match %j %s', ([output, answer, words, message]) => {
  expect(fault(output, answer, words)).toContain(message);
});

test.for([65_535, 65_536, 65_537, 1_000_000])('a token of %i bytes is compared whole, and shown short', (length) => {
  const token = 'a'.repeat(length);
  expect(compare(onDisk(` ${token.toUpperCase()}`), onDisk(`${token}\n`), {})).toBeUndefined();
  expect(compare(onDisk(`${token} a`), onDisk(`${token}a`), {})).toBeDefined();
  expect(compare(onDisk(`${token}b`), Buffer.from(`${token}c`), {})).toMatch(/^.{0,120}from byte \d+ of the token\)$/);
});

test('it agrees with splitting both texts into tokens', () => {
  const text = fc.string({ unit: fc.constantFrom('a', 'A', 'b', ' ', '\n', '\r'), maxLength: 5 });
  const tokens = (bytes: string) => String(bytes.toLowerCase().match(/\S+/g));
  fc.assert(
    fc.property(text, text, (output, answer) => {
      expect(fault(output, answer) === undefined).toBe(tokens(output) === tokens(answer));
    }),
    { seed: 1, numRuns: 3000 },
  );
});

test.for([
  ['float_tolerance', 'needs a number'],
  ['float_tolerance 1 float_absolute_tolerance 1', 'already set'],
  ['case_sensitve', 'Did you mean "case_sensitive"?'],
])('the options %j are refused', ([words, message]) => {
  expect(() => options(words)).toThrow(message);
});

test('line by line, it agrees with splitting both texts into lines', () => {
  const text = fc.string({ unit: fc.constantFrom('a', 'b', ' ', ' ', '\t', '\n', '\n'), maxLength: 6 });
  const lines = (whole: string) => whole.trimEnd().split('\n');
  const normal = {
    trimmed: (whole: string) => lines(whole).map((line) => line.trimEnd()),
    tokens: (whole: string) => lines(whole).map((line) => line.trim().split(/\s+/).join(' ')),
  };
  const spaced = fc.tuple(text, text, text).map(([start, gap, end]) => [`${start}a${gap}`, `${start}a${end}`]);
  fc.assert(
    fc.property(fc.oneof(fc.tuple(text, text), spaced), fc.constantFrom('trimmed', 'tokens'), ([a, b], mode) => {
      const agree = normal[mode](a).join('\n') === normal[mode](b).join('\n');
      expect(compare(Buffer.from(a), Buffer.from(b), { lineByLine: mode }) === undefined).toBe(agree);
    }),
    { seed: 1, numRuns: 5000 },
  );
});

test.for([
  ['1 2\r\n3', undefined],
  ['1 2\n3\n\n', undefined],
  ['1 2 \n3\n', 'line 1: spacing counts here: expected "\\n", found " "'],
  ['1 2\n3 ', 'line 2: spacing counts here: expected "\\n", found " "'],
  ['1\n2 3\n', 'line 1: line breaks count here: expected a token, found "\\n"'],
])('verbatim lines: %j', ([output, message]) => {
  expect(compare(Buffer.from(output!), Buffer.from('1 2\n3\n'), { lineByLine: 'verbatim' })).toBe(message);
});

test.for([
  ['0.333333', '0.3333333333', '', true],
  ['2', '2.000', '', true],
  ['1000001', '1000000', '', false],
  ['0.4', '0.5', '', false],
  ['0.3333', '0.333333', 'float_tolerance 1e-9', false],
] as const)('%s for %s names --tolerance only if that would help', ([output, answer, words, isNamed]) => {
  expect(fault(output, answer, words)?.includes('--tolerance')).toBe(isNamed);
});
