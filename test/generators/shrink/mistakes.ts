// Typical mistakes in problems that are not games. Each has a format, and a predicate for the inputs that it fails on.
import { format, notation } from 'grundy/generators';

const sum = (values) => values.reduce((a, b) => a + b, 0);
const sorted = (values) => values.toSorted((a, b) => a - b);
const differ = (a, b) => String(a) !== String(b);
const pairsOf = (values) => values.flatMap((a, at) => values.slice(at + 1).map((b) => [a, b]));
const reversed = (text) => [...text].reverse().join('');

const array = notation('n:1..200 / a[n]:0..1e9');
const signed = notation('n:1..200 / a[n]:-1e9..1e9');
const permutation = notation('n:1..200 / p[n]:1..n,distinct');
const word = notation('s[1..200]:"a-z"');
const brackets = notation('n:1..200 / s[n]:"()"');
const grid = notation('r:1..20 c:1..20 / g[r][c]:".#"');
const formatStartingWithN = (read) =>
  format((fields) => {
    const n = fields.int('n', 1, 100);
    return read(n, fields);
  });
const tree = formatStartingWithN((n, { eol, tree }) => (eol(), { n, edges: tree(n) }));
const parents = formatStartingWithN((n, { eol, int, repeat }) => {
  eol();
  const edges = repeat(n - 1, (at) => [int('p', 1, at + 1), at + 2]);
  eol();
  return { n, edges };
});
const graph = formatStartingWithN((n, { eol, int, graph }) => {
  const m = int('m', 0, Math.min(200, (n * (n - 1)) / 2));
  eol();
  return { n, edges: graph(n, m) };
});
const intervals = formatStartingWithN((n, { eol, int, repeat }) => {
  eol();
  return repeat(n, () => {
    const left = int('l', 0, 1e9);
    const right = int('r', left, 1e9);
    eol();
    return [left, right];
  });
});
const cases = formatStartingWithN((count, { eol, int, ints, repeat }) => {
  eol();
  return repeat(count, () => {
    const length = int('m', 1, 50);
    eol();
    const values = ints('a', length, 0, 1000);
    eol();
    return values;
  });
});

function distancesFrom(start, { n, edges }, isDepthFirst = false) {
  const distances = new Map([[start, 0]]);
  const neighbours = (at) => edges.flatMap(([u, v]) => (u === at ? v : v === at ? u : []));
  const visit = (at) => {
    for (const next of neighbours(at)) {
      if (distances.has(next)) continue;
      distances.set(next, distances.get(at) + 1);
      if (isDepthFirst) visit(next);
    }
  };
  for (const at of distances.keys()) visit(at);
  return Array.from({ length: n }, (_, at) => distances.get(at + 1) ?? -1);
}
const depthFrom = (start, shape) => Math.max(...distancesFrom(start, shape));
const diameterOf = (shape) => depthFrom(distancesFrom(1, shape).indexOf(depthFrom(1, shape)) + 1, shape);
const degreeOf = (at, { edges }) => edges.filter(([u, v]) => u === at || v === at).length;

function maxSubarraySum(values, start) {
  let best = start;
  let run = 0;
  for (const value of values) best = Math.max(best, (run = Math.max(run, 0) + value));
  return best;
}

function longestIncreasing(values, isGreedy) {
  const tails = [];
  for (const value of values) {
    const at = tails.findIndex((tail) => tail >= value);
    if (at < 0) tails.push(value);
    else if (!isGreedy) tails[at] = value;
  }
  return tails.length;
}

function maxDisjoint(spans, side) {
  let count = 0;
  let end = -1;
  for (const [left, right] of spans.toSorted((a, b) => a[side] - b[side]))
    if (left > end) {
      count++;
      end = right;
    }
  return count;
}

function oneBubblePass(values) {
  const list = [...values];
  for (let at = 1; at < list.length; at++) if (list[at - 1] > list[at]) list.splice(at - 1, 2, list[at], list[at - 1]);
  return list;
}

const depths = (text) =>
  [...text].map((_, at) => sum([...text.slice(0, at + 1)].map((sign) => (sign === '(' ? 1 : -1))));

export const MISTAKES = {
  'sorting numbers as text': [array, ({ a }) => differ(a.toSorted(), sorted(a))],
  'one pass of bubble sort': [array, ({ a }) => differ(oneBubblePass(a), sorted(a))],
  'a sort that loses repeats': [array, ({ a }) => new Set(a).size < a.length],
  'repeats found only side by side': [
    array,
    ({ a }) => new Set(a).size < a.length !== a.some((value, at) => value === a[at + 1]),
  ],
  'a 32-bit sum': [array, ({ a }) => sum(a) >= 2 ** 31],
  'a 32-bit product of two': [array, ({ a }) => a.length > 1 && a[0] * a[1] >= 2 ** 31],
  'the mean for the median': [array, ({ a }) => Math.floor(sum(a) / a.length) !== sorted(a)[(a.length - 1) >> 1]],
  'a greedy rising subsequence': [array, ({ a }) => longestIncreasing(a, true) !== longestIncreasing(a, false)],
  'the best run starts from 0': [signed, ({ a }) => maxSubarraySum(a, 0) !== maxSubarraySum(a, -Infinity)],
  'the best product forgets negatives': [
    signed,
    ({ a }) => a.length > 1 && Math.max(...pairsOf(a).map(([x, y]) => x * y)) !== sorted(a).at(-1) * sorted(a).at(-2),
  ],
  'a pair that sums to 0 is missed': [signed, ({ a }) => pairsOf(a).some(([x, y]) => x !== 0 && x === -y)],
  'every permutation is its own inverse': [permutation, ({ p }) => p.some((to, at) => p[to - 1] !== at + 1)],
  'descents for inversions': [
    permutation,
    ({ p }) => pairsOf(p).filter(([x, y]) => x > y).length !== p.filter((value, at) => value > p[at + 1]).length,
  ],
  'a palindrome by its ends': [word, ({ s }) => (s[0] === s.at(-1)) !== (s === reversed(s))],
  'an alphabet one short': [word, ({ s }) => s.includes('z')],
  'matches that overlap': [word, ({ s }) => s.match(/aa/g)?.length !== s.match(/a(?=a)/g)?.length],
  'brackets only counted': [brackets, ({ s }) => depths(s).at(-1) === 0 && Math.min(...depths(s)) < 0],
  'diagonal neighbours forgotten': [
    grid,
    ({ g }) => g.some((row, r) => [...row].some((cell, c) => cell === '#' && g[r + 1]?.[c + 1] === '#')),
  ],
  'the depth for the diameter': [tree, (shape) => depthFrom(1, shape) !== diameterOf(shape)],
  'the parent comes first on each edge': [
    tree,
    (shape) => shape.edges.some(([u, v]) => distancesFrom(1, shape)[u - 1] > distancesFrom(1, shape)[v - 1]),
  ],
  'every tree is binary': [tree, (shape) => shape.edges.some(([u]) => degreeOf(u, shape) > 3)],
  'the diameter passes the root': [
    parents,
    (shape) => degreeOf(1, shape) > 1 && diameterOf(shape) > depthFrom(1, shape) + 1,
  ],
  'depth-first distances': [graph, (shape) => differ(distancesFrom(1, shape, true), distancesFrom(1, shape))],
  'n - 1 edges make a graph connected': [
    graph,
    (shape) => shape.edges.length >= shape.n - 1 && distancesFrom(1, shape).includes(-1),
  ],
  'intervals taken by their starts': [intervals, (spans) => maxDisjoint(spans, 0) !== maxDisjoint(spans, 1)],
  'one bad case among many': [cases, (all) => all.some((a) => differ(oneBubblePass(a), sorted(a)))],
  'a maximum kept between cases': [
    cases,
    (all) => all.some((a, at) => at > 0 && Math.max(...a) < Math.max(...all[at - 1])),
  ],
};
