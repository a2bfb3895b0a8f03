import { notation, Random } from 'grundy/generators';
import { expect, test } from 'vitest';

test.for([
  ['n:1..1e5 / a[n]:0..1e9', '2\n0 1000000000\n', '2\n0 1000000001\n'],
  ['l:-5..5 r:l..2*l+9', '-2 5\n', '-2 6\n'],
  ['n:1..10^18', '1000000000000000000\n', '1000000000000000001\n'],
  ['n:2..9 k:1..min(n,3) / a[n-k]:1..(n/2)', '4 2\n2 1\n', '4 2\n3 1\n'],
  ['n:1..9 / s[n]:"a-c-"', '3\na-c\n', '3\nabd\n'],
  ['s[2..3]:"01"', '010\n', '0\n'],
  ['x:-1.0..1.00', '-0.25\n', '0.125\n'],
  ['m:1..9 / m*(u:1..3 v:u..3)', '2\n1 1\n2 3\n', '2\n1 1\n3 2\n'],
  ['t:1..9 / t*(n:1..3,sum<=4 / a[n]:0..1)', '2\n1\n0\n3\n1 0 1\n', '2\n2\n0 0\n3\n1 0 1\n'],
  ['r:1..9 c:1..9 / g[r][c]:".#"', '2 3\n..#\n#..\n', '2 3\n..#\n#.\n'],
  ['n:1..9 / g[n][n]:0..9', '2\n1 2\n3 4\n', '2\n1 2 3 4\n'],
  ['n:1..9 / perm(n)', '3\n2 3 1\n', '3\n2 2 1\n'],
  ['n:1..9 / a[n]:0..9,sorted', '3\n1 1 2\n', '3\n1 2 1\n'],
  ['n:1..9 / tree(n, w:1..5)', '3\n2 1 5\n2 3 1\n', '3\n2 1 5\n1 2 1\n'],
  ['n:1..9 m:0..n-1 / graph(n,m)', '3 1\n1 3\n', '3 1\n2 2\n'],
  ['n:4..9 m:n-1..n / connected(n,m)', '4 3\n1 2\n2 3\n4 1\n', '4 3\n1 2\n2 3\n3 1\n'],
  ['n:3..9 m:0..n / dag(n,m)', '3 3\n3 2\n2 1\n3 1\n', '3 3\n3 2\n2 1\n1 3\n'],
  ['\ufeff  n : 1..9\r\n\r\n数[n]:0..9 /\r\n', '1\n5\n', '1 5\n'],
])('%s', ([text, valid, invalid]) => {
  const format = notation(text);
  expect(() => format.validate(valid)).not.toThrow();
  expect(() => format.validate(invalid)).toThrow();
  for (let seed = 0; seed < 20; seed++) format.validate(format.draw(new Random(seed), seed));
});

test.for([
  ['n:1..9 / a[@m]:0..9', 'no single whole number before this is called "m"'],
  ['n:1-9@', 'expected ".."'],
  ['n:@9..1', 'the lower bound is above the upper'],
  ['n@=1..9', 'expected ":", as in n:1..100'],
  ['n:1..9, @m:1..9', 'spaces separate values'],
  ['n:1..9 @tree(n)', 'expected "/" here'],
  ['n:1..9 / @forest(n)', 'one of perm, tree, graph, connected, dag'],
  ['n:1..9 / n*(x:1..9@', 'expected ")", found the end'],
  ['n:1..9@)', 'closes nothing'],
  ['s[3]:@"z-a"', 'z-a is no range of letters'],
  ['n:1..@9^99999', 'out of range'],
  ['@', 'expected a value'],
])('the caret stands at the @ of %s', ([marked, reason]) => {
  const text = marked.replace('@', '');
  expect(() => notation(text)).toThrow(reason);
  expect(() => notation(text)).toThrow(`\n  ${text}\n  ${' '.repeat(marked.indexOf('@'))}^`);
});

test('length and nesting have limits', () => {
  expect(() => notation('n:1..9 '.repeat(1000))).toThrow('longer than the limit of 4096');
  expect(() => notation(`n:1..${'('.repeat(100)}`)).toThrow('nested more than 32 deep');
});
