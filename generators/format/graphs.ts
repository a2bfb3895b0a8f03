/** The `tree` and `graph` primitives of a format. */
import { DisjointSets } from '../base/disjoint-sets.js';
import type { Fields } from './fields.js';
import { type Endpoints, type GraphOptions, randomGraph } from './random-graphs.js';
import type { Source } from './source.js';

/** An edge's ends, and what `rest` read after them on its line, such as a weight. */
export type GraphEdge<Rest> = readonly [u: number, v: number, rest: Rest];

export interface GraphFields {
  /** `n - 1` lines `u v`, which join the vertices 1 to `n`. */
  readonly tree: <Rest = undefined>(n: number, rest?: () => Rest) => GraphEdge<Rest>[];
  /** `m` lines `u v` on the vertices 1 to `n`, with no loop and no edge twice in either direction. */
  readonly graph: <Rest = undefined>(
    n: number,
    m: number,
    options?: GraphOptions,
    rest?: () => Rest,
  ) => GraphEdge<Rest>[];
}

/** Kahn's algorithm: removes vertices of in-degree 0, and any that remain imply a cycle. */
function hasCycle(edges: readonly GraphEdge<unknown>[]): boolean {
  const successors = new Map<number, number[]>();
  const inDegrees = new Map<number, number>();
  for (const [u, v] of edges) {
    if (!successors.get(u)?.push(v)) successors.set(u, [v]);
    inDegrees.set(v, (inDegrees.get(v) ?? 0) + 1);
  }
  const queue = [...successors.keys()].filter((u) => !inDegrees.has(u));
  for (const u of queue) {
    for (const v of successors.get(u) ?? []) {
      const left = (inDegrees.get(v) ?? 0) - 1;
      if (left > 0) inDegrees.set(v, left);
      else if (inDegrees.delete(v)) queue.push(v);
    }
  }
  return inDegrees.size > 0;
}

export function createGraphFields(source: Source, { int, repeat }: Pick<Fields, 'int' | 'repeat'>): GraphFields {
  function graph<Rest>(n: number, m: number, options: GraphOptions = {}, rest?: () => Rest): GraphEdge<Rest>[] {
    const { connected = false, acyclic = false } = options;
    if (m > (n * (n - 1)) / 2) source.reject(`${n} vertices can't have ${m} different edges`);
    if (connected && m < n - 1) source.reject(`${m} edges can't join ${n} vertices`);
    // The vertices have no text, but a list of them lets sizes.ts detect that n is a size.
    const neighbours = repeat(n, (): Set<number> | undefined => undefined);
    const components = new DisjointSets();
    let drawn: Endpoints[] | undefined;
    let joins = 0;
    const edges = repeat(m, (index): GraphEdge<Rest> => {
      source.plan((random) => (drawn ??= randomGraph(random, n, m, options))[index] ?? []);
      const u = int('u', 1, n);
      const v = int('v', 1, n);
      const known = (neighbours[Math.min(u, v) - 1] ??= new Set());
      if (u === v) source.reject(`the edge ${u} ${v} is a loop`);
      if (known.has(Math.max(u, v))) source.reject(`the edge ${u} ${v} is there twice`);
      known.add(Math.max(u, v));
      if (connected && components.union(u, v)) joins++;
      const more = rest?.() as Rest;
      source.eol();
      return [u, v, more];
    });
    if (connected && joins < n - 1) source.reject('the edges do not join all the vertices');
    if (acyclic && hasCycle(edges)) source.reject('the edges make a cycle');
    return edges;
  }

  return { graph, tree: (n, rest) => graph(n, n - 1, { connected: true }, rest) };
}
