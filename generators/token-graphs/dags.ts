/** Shapes of directed acyclic graphs. */
import type { Random } from '../base/random.js';

/** The vertices are 1 to `n`, and every edge leads to a higher one. */
export interface Dag {
  readonly n: number;
  readonly edges: readonly (readonly [from: number, to: number])[];
}

/** `m` edges, each to one of the next `reach` vertices. A short reach gives long paths and repeated edges. */
export function randomDag(random: Random, n: number, m: number, reach: number): Dag {
  const edges = Array.from({ length: m }, () => {
    const from = random.int(1, n - 1);
    return [from, random.int(from + 1, Math.min(n, from + reach))] as const;
  });
  return { n, edges };
}

/** Each vertex leads to the next `reach` vertices. */
export function bandDag(n: number, reach: number): Dag {
  const edges: [number, number][] = [];
  for (let from = 1; from < n; from++)
    for (let to = from + 1; to <= Math.min(n, from + reach); to++) edges.push([from, to]);
  return { n, edges };
}

/** Each vertex leads to every higher one. */
export function completeDag(n: number): Dag {
  return bandDag(n, n);
}

/** Every graph on `n` vertices that repeats no edge. */
export function* everyDag(n: number): Generator<Dag> {
  const { edges } = completeDag(n);
  for (let subset = 0; subset < 2 ** edges.length; subset++)
    yield { n, edges: edges.filter((_, at) => (subset >> at) & 1) };
}
