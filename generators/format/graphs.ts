import { Components } from '../base/disjoint-sets.js';
import type { Fields } from './fields.js';
import { type Ends, type GraphOptions, randomGraph } from './random-graphs.js';
import type { Source } from './source.js';

/** An edge's ends, and what `rest` read after them on its line, such as a weight. */
export type GraphEdge<Rest> = readonly [u: number, v: number, rest: Rest];

export interface Graphs {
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

/** Takes away the vertices that no edge leads to, until none is left or only cycles hold the rest. */
function hasCycle(edges: readonly GraphEdge<unknown>[]): boolean {
  const [targets, arrivals] = [new Map<number, number[]>(), new Map<number, number>()];
  for (const [u, v] of edges) {
    if (!targets.get(u)?.push(v)) targets.set(u, [v]);
    arrivals.set(v, (arrivals.get(v) ?? 0) + 1);
  }
  const free = [...targets.keys()].filter((u) => !arrivals.has(u));
  for (const u of free) {
    for (const v of targets.get(u) ?? []) {
      const left = (arrivals.get(v) ?? 0) - 1;
      if (left > 0) arrivals.set(v, left);
      else if (arrivals.delete(v)) free.push(v);
    }
  }
  return arrivals.size > 0;
}

export function graphsOver(source: Source, { int, repeat }: Pick<Fields, 'int' | 'repeat'>): Graphs {
  function graph<Rest>(n: number, m: number, options: GraphOptions = {}, rest?: () => Rest): GraphEdge<Rest>[] {
    const { connected = false, acyclic = false } = options;
    if (m > (n * (n - 1)) / 2) source.reject(`${n} vertices can't have ${m} different edges`);
    if (connected && m < n - 1) source.reject(`${m} edges can't join ${n} vertices`);
    // A list of the vertices, though they have no text, makes n a size.
    const neighbours = repeat(n, (): Set<number> | undefined => undefined);
    const components = new Components();
    let drawn: Ends[] | undefined;
    let joins = 0;
    const edges = repeat(m, (index): GraphEdge<Rest> => {
      source.plan((random) => (drawn ??= randomGraph(random, n, m, options))[index] ?? []);
      const [u, v] = [int('u', 1, n), int('v', 1, n)];
      const known = (neighbours[Math.min(u, v) - 1] ??= new Set());
      if (u === v) source.reject(`the edge ${u} ${v} is a loop`);
      if (known.has(Math.max(u, v))) source.reject(`the edge ${u} ${v} is there twice`);
      known.add(Math.max(u, v));
      if (connected && components.join(u, v)) joins++;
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
