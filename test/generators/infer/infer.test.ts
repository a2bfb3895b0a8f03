import fc from 'fast-check';
import { notation, Random } from 'grundy/generators';
import { describe, expect, test } from 'vitest';
import { drawMany, inferred } from './examples.js';

describe('from 60 draws, it learns a format whose own draws are valid', () => {
  test.for([
    'n:1..99 k:1..n / a[n]:-1e9..1e9',
    'n:1..99 m:1..99 / a[n]:0..9 / b[m]:0..9 / c[2*n-1]:0..1e18',
    't:1..9 / t*(n:1..99 m:1..99 / g[n][m]:".#" / x:0.00..9.00)',
    't:1..9 / t*(n:0..99 / a[n]:1..999)',
    'n:1..99 q:1..99 / q*(1 k:1..n u:1..1e9 | 2 l:1..n r:l..n)',
    'q:1..99 / q*("add" x:1..999 | "del" | "top")',
    '(1..20)*(n:1..9 / a[n]:1..9) / 0',
    '(1..20)*(x:100..999 y:x..999)',
    'a[1..20]:100..999',
    'n:1..99 / n*(k:1..9 a[k]:1..n,distinct)',
    'n:2..1e9 a:1..n-1 b:n-a..n-a',
    'n:1..99,where(n%2==1) / a[n]:1..1e9,sorted,distinct / perm(n)',
    'n:2..99 / p[n-1]:1..i / a[n]:0..9 / b[n]:a[i]..9',
    'n:1..99 / n*(x:0..3 y:0..3),distinct',
    'n:2..99 / tree(n, base=0, w:1..99) / q:1..9 / q*(u:0..n-1)',
    'n:3..99 m:n-1..(n*(n-1)/2) / connected(n,m)',
    'n:3..99 m:1..(n*(n-1)/2) / dag(n,m)',
    'n:2..99 / n*(x:0..999 y:0..999) / tree(n)',
    'n:3..99 m:1..n*(n-1) / digraph(n,m)',
    'n:1..99 / s[2*n]:"()",balanced',
    'n:1..99 / s[n]:"01" / ("Monday" | "Friday")',
    'n:2..9 m:2..9 / g[n][m]:".#ST",once="ST"',
    'n:1..99 m:1..99 / a[m]:"RGB" / b[n]:"RGB" / c[m]:"RGB" / d[n]:"RGB"',
    'n:1..99 m:1..99 k:1..99 / a[k]:"01" / b[n]:"01" / c[m]:"01" / d[n]:"01" / e[k]:"01"',
    'n:1..9 k:n..99 / a[n]:1..99,sum=k',
    'n:0..6 / a[2^n]:0..9 / n*(s[1..9]:"aé汉" x:-3..3,where(x!=0))',
  ])('%s', (text) => {
    const tests = drawMany(text, 60);
    const { format } = inferred(tests);
    for (const input of tests) notation(format!).validate(input);
    for (const input of drawMany(format!, 100, 'again'))
      expect(() => notation(text).validate(input), format!).not.toThrow();
  });
});

test('the shortest format is chosen, with the bounds that were seen', () => {
  expect(inferred(['3 2\n5 1 5\n', '1 1\n9\n', '4 4\n2 7 2 3\n', '2 1\n4 4\n']).format).toBe(
    'n:1..4 x:1..n / a[n]:1..9',
  );
});

test('a sum over cases is a bound', () => {
  const tests = ['1\n6\n1 1 1 1 1 2\n', '3\n2\n1 2\n1\n2\n3\n2 1 1\n', '2\n1\n1\n1\n1\n'];
  expect(inferred(tests).format).toContain('n:1..6,sum<=6');
});

test('a byte order mark, CRLF, stray spaces and blank lines change nothing', () => {
  const tests = drawMany('n:1..99 / a[n]:0..99 / s[1..9]:"ab"', 20);
  const untidy = tests.map((text) => `\ufeff${text.replaceAll('\n', ' \r\n')}\r\n\r\n`);
  expect(inferred(untidy)).toEqual(inferred(tests));
  expect(inferred(tests.map((text) => text.trimEnd()))).toEqual(inferred(tests));
});

test('what only a large test has is found, wherever its chunks end', () => {
  const random = new Random(1);
  const rows = Array.from({ length: 60_000 }, () => `${random.int(1, 2)} ${random.int(10, 1e6)} ${random.int(0, 99)}`);
  const large = `${rows.length + 2}\n${rows.join('\n')}\n3 word\n1 -5 1000000000000000001\n`;
  const tests = [...drawMany('q:9..99 / q*(1 x:10..1e6 y:0..99 | 2 z:10..1e6 w:0..99)', 20, 0, 40), large];
  const format = notation(inferred(tests).format!);
  for (const input of tests) expect(() => format.validate(input)).not.toThrow();
});

test('a test that breaks the format of the others is named, with its line', () => {
  const tests = [...drawMany('n:1..99 / a[n]:0..99 / k:1..9', 12), '\n3\n1 2\n7\n'];
  expect(inferred(tests)).toMatchObject({ format: null, test: '12', line: 3 });
});

test('tests that Codeforces has cut short are left out', () => {
  const tests = drawMany('n:1..99 / a[n]:0..99', 12);
  expect(inferred([...tests, '1000\n5 6 7 8...\n'])).toEqual({ ...inferred(tests), cutTests: ['12'] });
});

/** Lines, each of which may use the counts n and m. `#` stands for a number that makes its names unique. */
const LINES = [
  'x#:-99..99',
  'x#:1..n y#:x#..n',
  'x#:0..1e18 r#:0.0..9.9',
  'a#[n]:0..1e9',
  'a#[m]:1..m,distinct',
  'a#[n-1]:1..i',
  'a#[n]:-9..9,sorted',
  's#[m]:"01"',
  's#[1..9]:"a-z" ("yes" | "no")',
  'g#[n][m]:".#"',
  'g#[m][n]:0..9',
  'tree(n, w#:1..9)',
  'multigraph(n,m)',
  'm*(x#:1..n y#:0..99),distinct',
  'n*(k#:0..5 a#[k#]:0..9)',
  'm*(1 x#:1..n | 2 y#:1..n z#:-9..9)',
];

test('a format inferred from draws of a random format parses them all, and so do its own draws', () => {
  const lines = fc.array(fc.constantFrom(...LINES), { minLength: 1, maxLength: 3 });
  fc.assert(
    fc.property(lines, fc.boolean(), fc.nat(), (chosen, hasCases, seed) => {
      const body = [
        'n:1..99 m:1..99',
        ...chosen.map((line, index) => line.replaceAll(/(?<=\w)#/g, String(index))),
      ].join(' / ');
      const tests = drawMany(hasCases ? `t:1..4 / t*(${body})` : body, 12, seed);
      const inference = inferred(tests);
      expect(inference).toMatchObject({ format: expect.any(String) });
      for (const text of [inference.format!, inference.relaxed, inference.rounded, inference.loose])
        for (const input of [...tests, ...drawMany(text, 6, seed)]) notation(text).validate(input);
    }),
    { seed: Number(process.env.SEED ?? 1), numRuns: Number(process.env.RUNS ?? 20) },
  );
});
