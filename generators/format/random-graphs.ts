/** Random trees and simple graphs, for the `tree` and `graph` primitives. */
import type { Random } from '../base/random.js';

export type Endpoints = readonly [u: number, v: number];

export interface GraphOptions {
  readonly connected?: boolean;
  /** Each edge leads from u to v, and no path comes back to its start. */
  readonly acyclic?: boolean;
}

/** Each picks a vertex's parent among the earlier vertices. The shapes: random (twice), path, star, binary, deep. */
const PARENT_PICKERS: readonly ((random: Random, vertex: number) => number)[] = [
  (random, vertex) => random.int(1, vertex - 1),
  (random, vertex) => random.int(1, vertex - 1),
  (_, vertex) => vertex - 1,
  () => 1,
  (_, vertex) => vertex >> 1,
  (random, vertex) => random.int(Math.max(1, vertex - 3), vertex - 1),
];

function randomTree(random: Random, n: number): Endpoints[] {
  const parentOf = random.pick(PARENT_PICKERS);
  return Array.from({ length: n - 1 }, (_, index) => [parentOf(random, index + 2), index + 2]);
}

/** The pair u < v at this 0-based index, with pairs ordered by v and then u. */
function pairAt(index: number): Endpoints {
  const below = Math.floor((1 + Math.sqrt(1 + 8 * index)) / 2);
  return [index - (below * (below - 1)) / 2 + 1, below + 1];
}

/** `m` edges on the vertices 1 to `n`, with no self-loops or parallel edges. */
export function randomGraph(random: Random, n: number, m: number, { connected, acyclic }: GraphOptions): Endpoints[] {
  const spanning = connected ? randomTree(random, n) : [];
  const taken = new Set(spanning.map(String));
  const others = m > spanning.length ? random.distinct(m, 0, (n * (n - 1)) / 2 - 1).map(pairAt) : [];
  const edges = [...spanning, ...others.filter((ends) => !taken.has(String(ends)))].slice(0, m);
  if (random.chance(0.25)) return edges;
  const labels = random.distinct(n, 1, n);
  return random.shuffle(edges).map(([u, v]) => {
    const a = labels[u - 1] ?? u;
    const b = labels[v - 1] ?? v;
    return acyclic || random.chance(0.5) ? [a, b] : [b, a];
  });
}
