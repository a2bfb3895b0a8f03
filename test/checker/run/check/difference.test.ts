import { describe, expect, test } from 'vitest';
import { differenceLines } from '../../../../checker/report/difference.js';
import { PLAIN } from '../../../../checker/report/style.js';
import { findMismatch } from '../../../../checker/run/check/compare.js';
import { findDifference } from '../../../../checker/run/check/find-difference.js';
import { fileWith } from '../../../support/files.js';

const inFile = (text: string) => ({ path: fileWith('text', text), length: Buffer.byteLength(text) });
const numbers = (count: number, separator: string, wrong = -1) =>
  Array.from({ length: count }, (_, at) => (at + 1 === wrong ? 'oops' : at + 1)).join(separator) + '\n';

function differenceOf(
  output: string,
  answer: string,
  comparison = {},
  toContent = (text: string) => Buffer.from(text),
) {
  const texts = [toContent(output), toContent(answer)] as const;
  const { message, place } = findMismatch(...texts, comparison);
  return findDifference({ rejection: message, place }, ...texts);
}
const shown = (output: string, answer: string, comparison = {}, width = 120) =>
  differenceLines(differenceOf(output, answer, comparison), { ...PLAIN, width })?.join('\n');

test('the lines around the difference are numbered, and the token is marked without colour', () => {
  expect(shown(numbers(30, ' 0\r\n', 27), numbers(28, ' 0\n'))).toBe(`\
expected  24 | 24 0
          25 | 25 0
          26 | 26 0
          27 | 27 0
             | ^^
          28 | 28
output    24 | 24 0
          25 | 25 0
          26 | 26 0
          27 | oops 0
             | ^^^^
          28 | 28 0
          29 | 29 0
             | ...`);
});

test.for([
  ['one token each', '1\n', '2\n', {}, undefined],
  ['no output', '', '1 2\n', {}, 'expected  1 2\n          ^\noutput    (nothing)'],
  [
    'an early end',
    '1\n',
    '1\n2\n',
    {},
    'expected  1 | 1\n          2 | 2\n            | ^\noutput    1 | 1\n          2 | (the end)',
  ],
  ['a token too many', '1 22', '1', {}, 'expected  1\n           ^\noutput    1 22\n            ^^'],
  [
    'wide letters and controls',
    '好\t\x1b x',
    '好 \x1b y',
    {},
    'expected  好 \\u001b y\n                    ^\noutput    好 \\u001b x\n                    ^',
  ],
  ['spacing', '1  2', '1 2', { spaceSensitive: true }, 'expected  1 2\n            ^\noutput    1  2\n            ^'],
  [
    'a tolerated real before it',
    '0.51 7',
    '0.5 8',
    { absoluteTolerance: 0.1 },
    'expected  0.5 8\n              ^\noutput    0.51 7\n               ^',
  ],
] as const)('%s', ([, output, answer, comparison, lines]) => {
  expect(shown(output, answer, comparison)).toBe(lines);
});

test('a long line is cut to the terminal on both sides of the mark', () => {
  const lines = shown(numbers(9999, ' ', 5000), numbers(9999, ' '), {}, 40).split('\n');
  expect(lines.every(({ length }) => length <= 38)).toBe(true);
  expect(lines[2]).toMatch(/^output +\.\.\..* 4999 oops 5.*\.\.\.$/);
  expect(lines[3].indexOf('^^^^')).toBe(lines[2].indexOf('oops'));
});

test('of a long token, one whole character is marked and kept', () => {
  const { got } = differenceOf(`${'好'.repeat(50_000)}她${'好'.repeat(999)}`, '好'.repeat(51_000), {}, inFile);
  expect(got).toMatchObject({
    head: expect.stringMatching(/^\.\.\.好+$/),
    marked: '她',
    tail: expect.stringMatching(/^好+\.\.\.$/),
  });
});

test('a large output in a file gives a small excerpt', () => {
  const long = `${'9 '.repeat(200_000)}\n`;
  const difference = differenceOf(
    `${numbers(300_000, '\n')}${long}x\n${long}`,
    `${numbers(300_000, '\n')}${long}y\n`,
    {},
    inFile,
  );
  expect(difference.got).toMatchObject({
    line: 300_002,
    before: ['299999', '300000', expect.any(String)],
    marked: 'x',
    hasMore: false,
  });
  expect(JSON.stringify(difference).length).toBeLessThan(1200);
});

describe("after a checker's rejection", () => {
  const ANSWER = Buffer.from(numbers(40, ' 0.5\n'));
  const OUTPUT = Buffer.from(numbers(40, ' 0.5\n', 27).replace('9 0.5', '9 0.6'));

  test.for([
    ["wrong answer 53rd words differ - expected: '27', found: 'oops'", { got: { line: 27, marked: 'oops' } }],
    ['expected YES, found NO [53rd token]', { got: { line: 27, marked: 'oops' } }],
    ["9th lines differ - expected: '9 0.5', found: '9 0.6'", { got: { line: 9, marked: '0.6' } }],
    ['the path is not the shortest', { got: { line: 9, marked: '0.6' }, mayBeAllowed: true }],
    ['999th words differ', { got: { line: 9 }, mayBeAllowed: true }],
  ] as const)('%s', ([rejection, expected]) => {
    const difference = findDifference({ rejection }, OUTPUT, ANSWER);
    expect(difference).toMatchObject(expected);
    expect('mayBeAllowed' in difference).toBe('mayBeAllowed' in expected);
  });

  test('a first difference that the preview shows anyway is not marked, since it may be allowed', () => {
    expect(findDifference({ rejection: 'no' }, Buffer.from('2 1\n'), Buffer.from('1 2\n'))).toBeUndefined();
  });
});
