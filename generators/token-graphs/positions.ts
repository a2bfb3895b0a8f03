/** The input of a game of tokens on a directed acyclic graph, and ways to make one. */
import { type Dag, everyDag } from './dags.js';
import { format } from '../format/format.js';
import type { Lines } from '../base/lines.js';
import { valuesWithXor } from '../games/piles.js';
import type { Random } from '../base/random.js';

export const MAX_VERTICES = 1e5;
export const MAX_EDGES = 2e5;
export const MAX_TOKENS = 1e5;

/** `n m k`, then `m` edges `u v` with u < v, then the vertices of `k` tokens. */
export const input = format(({ int, ints, eol, repeat }) => {
  const n = int('n', 1, MAX_VERTICES);
  const m = int('m', 0, n === 1 ? 0 : MAX_EDGES);
  const k = int('k', 1, MAX_TOKENS);
  eol();
  const edges = repeat(m, () => {
    const u = int('u', 1, n - 1);
    const v = int('v', u + 1, n);
    eol();
    return [u, v] as const;
  });
  const tokens = ints('t', k, 1, n);
  eol();
  return { n, edges, tokens };
});

export function lines({ n, edges }: Dag, tokens: readonly number[]): Lines {
  return [[n, edges.length, tokens.length], ...edges, tokens];
}

/** Every graph on four vertices, with every way to put one, two or three tokens on it. */
export function* smallPositions(): Generator<Lines> {
  const n = 4;
  function* withMore(dag: Dag, tokens: readonly number[]): Generator<Lines> {
    for (let vertex = tokens.at(-1) ?? 1; vertex <= n; vertex++) {
      yield lines(dag, [...tokens, vertex]);
      if (tokens.length < 2) yield* withMore(dag, [...tokens, vertex]);
    }
  }
  for (const dag of everyDag(n)) yield* withMore(dag, []);
}

/** The Grundy value of each vertex, that of vertex 1 first. */
export type ValuesOf = (dag: Dag) => readonly number[];

export interface Placing {
  readonly count: number;
  /** What the XOR of the tokens' values must be. */
  readonly xor: number;
  /** No token is put on a higher value than this. */
  readonly highest?: number;
}

/**
 * Shuffles the graph's edges and places tokens on it. Tokens are drawn uniformly by Grundy value, since vertices with
 * high values are rare.
 */
export function placed(random: Random, dag: Dag, valuesOf: ValuesOf, { count, xor, highest }: Placing): Lines {
  const verticesByValue: number[][] = [];
  for (const [index, value] of valuesOf(dag).entries()) (verticesByValue[value] ??= []).push(index + 1);
  const values = valuesWithXor(random, count, xor, 0, highest ?? verticesByValue.length - 1);
  const tokens = values.map((value) => random.pick(verticesByValue[value] ?? []));
  return lines({ n: dag.n, edges: random.shuffle(dag.edges) }, tokens);
}
