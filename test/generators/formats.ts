import { format, notation } from 'grundy/generators';

/** Between them these use every primitive. */
export const FORMATS = {
  array: format(({ int, ints, eol }) => {
    const n = int('n', 1, 1e5);
    eol();
    const values = ints('a', n, -1e9, 1e9);
    eol();
    return values;
  }),
  cases: format(({ int, ints, eol, repeat }) => {
    const count = int('T', 1, 50);
    eol();
    return repeat(count, () => {
      const n = int('n', 1, 60, { sumAtMost: 100 });
      eol();
      const values = ints('p', n, 1, n, { distinct: true });
      eol();
      return values;
    });
  }),
  mixed: format(({ big, bigs, real, word, eol, ensure }) => {
    const low = big('low', 1n, 10n ** 18n);
    const values = [bigs('above', 2, low, 10n ** 18n), real('x', -1.5, 2, 3), word('s', [1, 1000], 'ab汉')] as const;
    ensure(values[1] !== 0, 'x is not 0');
    eol();
    return [low, ...values];
  }),
  sorted: notation('n:1..50 / a[n]:-9..1e9,sorted / b[n]:1..60,sorted,distinct'),
  tree: notation('n:1..60 / perm(n) / tree(n, w:1..9)'),
  graphs: notation('n:1..30 m:n-1..(n*(n-1)/2) / connected(n,m) / dag(n,m) / k:0..m / graph(n,k)'),
  grids: notation('t:1..5 / t*(r:1..9 c:1..9 / g[r][c]:".#" / h[r][c]:0..9)'),
};
