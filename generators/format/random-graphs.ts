import type { Random } from '../base/random.js';

export type Ends = readonly [u: number, v: number];

export interface GraphOptions {
  readonly connected?: boolean;
  /** Each edge leads from u to v, and no path comes back to its start. */
  readonly acyclic?: boolean;
}

/** Each gives a vertex's parent among those before it: bushy, a path, a star, binary, deep. */
const PARENTS: readonly ((random: Random, vertex: number) => number)[] = [
  (random, vertex) => random.int(1, vertex - 1),
  (random, vertex) => random.int(1, vertex - 1),
  (_, vertex) => vertex - 1,
  () => 1,
  (_, vertex) => vertex >> 1,
  (random, vertex) => random.int(Math.max(1, vertex - 3), vertex - 1),
];

function treeEdges(random: Random, n: number): Ends[] {
  const parentOf = random.pick(PARENTS);
  return Array.from({ length: n - 1 }, (_, index) => [parentOf(random, index + 2), index + 2]);
}

/** The pair u < v with this number, counting from 0 by v and then u. */
function pairAt(index: number): Ends {
  const below = Math.floor((1 + Math.sqrt(1 + 8 * index)) / 2);
  return [index - (below * (below - 1)) / 2 + 1, below + 1];
}

/** `m` edges on the vertices 1 to `n`, with no loop and none twice. */
export function randomGraph(random: Random, n: number, m: number, { connected, acyclic }: GraphOptions): Ends[] {
  const spanning = connected ? treeEdges(random, n) : [];
  const taken = new Set(spanning.map(String));
  const others = m > spanning.length ? random.distinct(m, 0, (n * (n - 1)) / 2 - 1).map(pairAt) : [];
  const edges = [...spanning, ...others.filter((ends) => !taken.has(String(ends)))].slice(0, m);
  if (random.chance(0.25)) return edges;
  const names = random.distinct(n, 1, n);
  return random.shuffle(edges).map(([u, v]) => {
    const [a = u, b = v] = [names[u - 1], names[v - 1]];
    return acyclic || random.chance(0.5) ? [a, b] : [b, a];
  });
}
