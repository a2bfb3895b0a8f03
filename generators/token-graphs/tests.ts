/** Tests that check a program's Grundy values and their XOR, for any game that is decided by them. */
import { bandDag, completeDag, randomDag } from './dags.js';
import { edge, type Edge, family, type Family } from '../recipes/recipes.js';
import { lines, MAX_EDGES, MAX_TOKENS, MAX_VERTICES, placed, type ValuesOf } from './positions.js';

/** The value g needs g (g + 1) / 2 edges. */
const MAX_GRUNDY_VALUE = 631;

export function randomTests(valuesOf: ValuesOf): Record<string, Family> {
  const dense = (sizes: readonly number[], xor: number): Family =>
    family(sizes, (random, n) => placed(random, randomDag(random, n, 12 * n, 25), valuesOf, { count: n + 1, xor }));
  return {
    'xor-zero': dense([6, 10, 20, 50, 200, 1000], 0),
    'xor-one': dense([8, 100], 1),
    'xor-two': dense([15, 500], 2),
    largest: family([MAX_VERTICES], (random, n) =>
      placed(random, randomDag(random, n, MAX_EDGES, 8), valuesOf, { count: MAX_TOKENS, xor: 0 }),
    ),
    'long-edges': family([30, 3000], (random, n) =>
      placed(random, randomDag(random, n, 3 * n, n), valuesOf, { count: 25, xor: 0 }),
    ),
  };
}

export function edgeTests(valuesOf: ValuesOf): Record<string, Edge> {
  const oneBitLeft = [2, 3, 4, 5, 6, 7, 8].map((bit): [string, Edge] => [
    `only-bit-${bit}`,
    edge(`losing bit ${bit} of the Grundy values`, (random) =>
      placed(random, completeDag(2 ** bit + 4), valuesOf, { count: 3, xor: 2 ** bit }),
    ),
  ]);
  return {
    'one-vertex': edge('assuming that there is an edge', () => [[1, 0, 1], [1]]),
    'no-edges': edge('assuming that every vertex is on an edge', () => lines({ n: 3, edges: [] }, [1, 3, 2])),
    'one-edge': edge('edges read backwards', () => lines(completeDag(2), [1])),
    'shared-vertex': edge('counting the tokens on one vertex once', () => lines(completeDag(3), [1, 1])),
    'three-on-a-vertex': edge('dropping all the tokens that share a vertex', () => lines(completeDag(3), [1, 1, 1])),
    'both-won-alone': edge('knowing only whether each token wins alone', () => lines(completeDag(3), [1, 2])),
    'lost-without-pairs': edge('"lost only if the values pair up"', () => lines(completeDag(4), [1, 2, 3])),
    'zero-with-moves': edge('the longest path in place of the mex', () => lines(bandDag(4, 2), [1, 2, 2])),
    'repeated-edge': edge('a mex that stops at a repeated value', () => '4 6 2\n1 4\n1 4\n1 3\n2 4\n2 3\n3 4\n1 2'),
    ...Object.fromEntries(oneBitLeft),
    'highest-value': edge('a mex capped at a small value', () =>
      lines(
        completeDag(MAX_GRUNDY_VALUE + 1),
        [MAX_GRUNDY_VALUE, 512, MAX_GRUNDY_VALUE ^ 512].map((value) => MAX_GRUNDY_VALUE + 1 - value),
      ),
    ),
    'long-path': edge('deep recursion, or a new search for each token', (random) =>
      placed(random, bandDag(MAX_VERTICES, 1), valuesOf, { count: MAX_TOKENS, xor: 1 }),
    ),
    'many-successors': edge('a quadratic mex, or little room for the edges of one vertex', (random) => {
      const n = MAX_VERTICES;
      // Only the last edge from vertex 1 gives it the value 2 that vertex 2 has.
      const toSinks = Array.from({ length: MAX_EDGES - 4 }, () => [1, random.int(4, n)] as const);
      return lines({ n, edges: [...toSinks, [3, n], [2, n], [2, 3], [1, 3]] }, [1, 2]);
    }),
    'only-last-token': edge('not reading every token', () =>
      lines(completeDag(3), [...Array<number>(MAX_TOKENS - 2).fill(1), 3, 2]),
    ),
    'last-vertices': edge('a vertex number in 16 bits', () => {
      const n = MAX_VERTICES;
      return lines(
        {
          n,
          edges: [
            [n - 2, n - 1],
            [n - 2, n],
            [n - 1, n],
          ],
        },
        [n - 2, n - 1, n],
      );
    }),
  };
}
