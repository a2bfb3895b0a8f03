import { expect, test } from 'vitest';
import { Random } from '../../../generators/base/random.js';
import { format, type Format } from '../../../generators/format/format.js';
import { parseInputCondition } from '../../../generators/notation/input-condition.js';
import { matchInput } from '../../../generators/notation/match-input.js';
import { notation } from '../../../generators/notation/notation.js';
import { restrictFormat } from '../../../generators/notation/restrict.js';
import { shrink } from '../../../generators/shrink/shrink.js';
import { drawLarge } from '../../../generators/stress/large.js';

const ARRAY = notation('n:0..1e5 / a[n]:-1e9..1e9');
const CASES = notation('t:1..100 / t*(n:1..1e4 / a[n]:0..1e9 / k:0..1e9)');
const PAIRS = notation('n:1..1000 / a[n]:0..99 / b[n]:0..99,where(b!=50)');
const QUERIES = notation('n:1..1000 q:0..1000 / a[n]:0..9 / q*(1 x:0..99 | 2 l:1..n r:l..n)');
const WORDS = notation('t:1..100 / t*(s[1..1000]:"()",balanced)');
const GRID = notation('r:1..500 c:1..500 / g[r][c]:".#"');
const TREE = notation('n:1..1e4 / tree(n, w:1..1e18)');
const ROWS = notation('m:1..100 / m*(x:0..999 y:0..999),sorted / a[0..50]:0..9');
const OWN_LOOP = format(({ int, eol }) => {
  const count = int('count', 1, 9);
  for (let row = 0; row < count; row++) void [int('x', 0, 9), int('y', 0, 9)];
  eol();
});
const KINDS = format(({ int, repeat, oneOf, eol }) => {
  const readQuery = (): void => {
    oneOf('type', [
      ['1', () => int('x', 0, 9)],
      ['2', () => 0],
    ]);
    eol();
  };
  const q = int('q', 1, 1000);
  eol();
  repeat(q, readQuery);
});

const matchOf = (of: Format<unknown>, where: string, text: string) =>
  matchInput(of, [where], `${text.replaceAll(' / ', '\n')}\n`).matches[0];

/** Each condition, with an input that meets it and one that does not. */
const CONDITIONS: [string, Format<unknown>, string, string][] = [
  ['n <= 2', ARRAY, '2 / 7 7', '3 / 7 7 7'],
  ['2 < n < 1e3', ARRAY, '3 / 7 7 7', '2 / 7 7'],
  ['0 <= a <= 1', ARRAY, '0', '3 / 0 1 2'],
  ['n % 2 == 1 and not a = 0', ARRAY, '1 / 5', '3 / 1 0 1'],
  ['a[i] <= a[i+1]', ARRAY, '3 / -2 5 5', '3 / 1 3 2'],
  ['a[i-1] < a[i]', ARRAY, '2 / -2 -1', '2 / 1 1'],
  ['a[1] == n', ARRAY, '2 / 2 9', '2 / 9 2'],
  ['a == i', ARRAY, '2 / 1 2', '2 / 1 1'],
  ['sum(a) >= 1', ARRAY, '2 / 5 -4', '0'],
  ['len(a) == 2', ARRAY, '2 / 5 -4', '0'],
  ['n <= 1 || a == 1e9', ARRAY, '1 / 5', '2 / 1000000000 5'],
  ['n <= 2', CASES, '2 / 2 / 1 1 / 0 / 1 / 1 / 0', '2 / 3 / 1 1 1 / 0 / 1 / 1 / 0'],
  ['k == n', CASES, '2 / 2 / 1 1 / 2 / 1 / 1 / 1', '2 / 2 / 1 1 / 2 / 1 / 1 / 2'],
  ['a <= k', CASES, '2 / 1 / 1 / 1 / 1 / 9 / 9', '2 / 1 / 1 / 9 / 1 / 9 / 1'],
  ['sum(n) <= 3', CASES, '2 / 2 / 1 1 / 0 / 1 / 1 / 0', '2 / 2 / 1 1 / 0 / 2 / 1 1 / 0'],
  ['sum(a) == 5', CASES, '2 / 2 / 1 4 / 0 / 1 / 5 / 0', '2 / 2 / 1 4 / 0 / 1 / 6 / 0'],
  ['(a == 1 && i <= 1) || n == 2', CASES, '2 / 1 / 1 / 0 / 1 / 1 / 0', '1 / 1 / 2 / 0'],
  ['a[i] <= b[i]', PAIRS, '2 / 1 9 / 2 9', '2 / 1 9 / 9 8'],
  ['a <= 1 && l == r && x == 0', QUERIES, '2 2 / 0 1 / 1 0 / 2 2 2', '2 1 / 0 1 / 2 1 2'],
  ['(n <= 1 && x <= 5) || q == 3', QUERIES, '1 0 / 0', '2 0 / 0 0'],
  ['len(s) <= 2', WORDS, '2 / () / ()', '2 / () / (())'],
  ['sum(len(s)) <= 6', WORDS, '2 / () / (())', '2 / (()) / (())'],
  ['r * c <= 4', GRID, '2 2 / .. / ##', '1 5 / .....'],
  ['u == i && v == i + 1', TREE, '3 / 1 2 5 / 2 3 5', '3 / 1 2 5 / 1 3 5'],
  ['w < 1e18', TREE, '2 / 1 2 999999999999999999', '2 / 1 2 1000000000000000000'],
  ['x < y && len(a) == 1', ROWS, '2 / 1 2 / 3 4 / 0', '2 / 1 2 / 3 4 / 0 0'],
  ['x <= count', OWN_LOOP, '2 2 9 1 9', '2 3 0 1 0'],
  ['type == 2', KINDS, '2 / 2 / 2', '2 / 2 / 1 0'],
];

test.for(CONDITIONS)('%s tells two inputs apart', ([where, of, inside, outside]) => {
  expect(matchOf(of, where, inside)).toMatchObject({ isMet: true });
  expect(matchOf(of, where, outside)).toEqual({ isMet: false, approaches: [] });
});

test.for(CONDITIONS)('what is drawn and shrunk within %s meets it', ([where, of]) => {
  const restricted = restrictFormat(of, where);
  const drawn = Array.from({ length: 24 }, (_, seed) => restricted.draw(new Random(seed), 1 + seed));
  const steps = shrink(restricted, drawn.at(-1)!);
  const shrunk = Array.from({ length: 4 }, () => steps.next(-1).value ?? []).flat();
  expect(new Set(drawn).size).toBeGreaterThan(2);
  for (const text of [...drawn, ...shrunk]) {
    of.validate(text);
    expect(matchInput(of, [where], text).matches[0].isMet, text).toBe(true);
  }
});

test.for([
  ['n <= 1000 && a >= 5', ARRAY, 1000],
  ['u == i && v == i + 1 && n < 500', TREE, 499],
  ['a[i] <= a[i+1] && n <= 300', ARRAY, 300],
] as const)('the largest input within %s has the size %#', ([where, of, size]) => {
  const recipe = { seed: 1, shape: 'random', shapes: {}, maxSize: Infinity } as const;
  expect(drawLarge(restrictFormat(of, where).definition, recipe).size).toBe(size);
});

test.for([
  ['a <= b', PAIRS, '1 / 1 / 1', 'write a[i] and b[i]'],
  ['a[i] <= x', QUERIES, '1 1 / 0 / 1 0', 'not read together'],
  ['x == 0 || l == 1', QUERIES, '1 2 / 0 / 1 0 / 2 1 1', 'x and l are not read together'],
  ['x <= y', OWN_LOOP, '2 1 2 3 4', 'not read together'],
  ['n == i', ARRAY, '1 / 1', 'n is in no list'],
  ['i == j', notation('q:1..9 / q*(i:1..9 j:1..9)'), '1 / 3 3', 'also has a value called i'],
] as const)('%s has no clear meaning', ([where, of, text, message]) => {
  expect(matchOf(of, where, text).fault).toContain(message);
});

test('a match says how near it comes to each bound', () => {
  expect(matchOf(ARRAY, '2 <= n < 10 && a <= n && a != 7', '2 / 0 1').approaches).toEqual([
    { bound: '2 <= n', gap: 0, nearest: '2' },
    { bound: 'n < 10', gap: 7, nearest: '2' },
    { bound: 'a <= n', gap: 1 },
  ]);
});

test.for([
  ['n', 'expected a comparison, as in n <= 1000'],
  ['n <= 5, m <= 5', 'expected "&&", "||" or the end'],
  ['n <= 0.5', 'expected a whole number'],
  ['1 < 2', 'names no value'],
  ['i <= 5', "i is always an item's position"],
  ['max(a) <= 5', 'min and max take two numbers'],
  ['a[0] == 1', 'the first item of a list is 1'],
  ['sqrt(n) < 5', 'no function is called "sqrt"'],
])('%s is refused', ([where, message]) => {
  expect(() => parseInputCondition(where)).toThrow(message);
});
