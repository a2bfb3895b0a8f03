/** Shared by the two games of tokens on a directed acyclic graph. */
import { mex } from './solver.js';

/** The vertices are 1 to `n`, and every edge leads to a higher one. An edge may be repeated. */
export interface Graph {
  readonly n: number;
  readonly edges: readonly (readonly [from: number, to: number])[];
}

export interface Position extends Graph {
  /** The vertex of each token. Several may share one. */
  readonly tokens: readonly number[];
}

export interface Move {
  readonly from: number;
  readonly to: number;
}

/** The Grundy value of each vertex, that of vertex 1 first: the mex of its successors' values. O(n + m). */
export function vertexValues({ n, edges }: Graph): number[] {
  const successors = Array.from({ length: n }, (): number[] => []);
  for (const [from, to] of edges) {
    if (!(from >= 1 && from < to && to <= n))
      throw new RangeError(`an edge must lead to a higher vertex in 1..${n}, but one leads from ${from} to ${to}`);
    successors[from - 1]?.push(to - 1);
  }
  const values = Array<number>(n).fill(0);
  for (let index = n - 1; index >= 0; index--)
    values[index] = mex(successors[index]?.map((to) => values[to] ?? 0) ?? []);
  return values;
}

export function tokenValues(position: Position, values = vertexValues(position)): number[] {
  return position.tokens.map((vertex) => values[vertex - 1] ?? 0);
}

/** The distinct moves along the edges that satisfy `test`, in the order of the edges. */
export function filterMoves({ edges }: Graph, test: (from: number, to: number) => boolean): Move[] {
  const moves = new Map<string, Move>();
  for (const [from, to] of edges) if (test(from, to)) moves.set(`${from} ${to}`, { from, to });
  return [...moves.values()];
}

/** The moves that give a token its target value. `wantedFor` maps the tokens' values to their targets. O(n + m + k). */
export function findMovesToValues(position: Position, wantedFor: (values: readonly number[]) => number[]): Move[] {
  const values = vertexValues(position);
  const wanted = wantedFor(tokenValues(position, values));
  const wantedFrom = new Map(position.tokens.map((vertex, token) => [vertex, wanted[token]]));
  return filterMoves(position, (from, to) => wantedFrom.get(from) === values[to - 1]);
}

/** The last clause of an explanation, after "so". */
export function describeConclusion([move]: readonly Move[]): string {
  return move ? `moving a token from ${move.from} to ${move.to} wins` : 'the player to move loses';
}
