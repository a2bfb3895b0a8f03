import { everyPiles, Random } from 'grundy/generators';
import { everyDag, randomDag } from '../../generators/token-graphs/dags.js';

/** The vertices' values are 0, 2, 1 and 0. */
export const KITE = {
  n: 4,
  edges: [
    [1, 2],
    [2, 3],
    [2, 4],
    [3, 4],
  ],
} as const;

/** Up to two tokens on every graph of five vertices, then more on larger graphs with repeated edges. */
export function* smallPositions() {
  for (const dag of everyDag(5)) for (const tokens of everyPiles(2, 1, 4)) yield { ...dag, tokens };
  const random = new Random('token graphs');
  for (let round = 0; round < 200; round++)
    yield { ...randomDag(random, 7, random.int(5, 25), 6), tokens: random.ints(random.int(3, 5), 1, 7) };
}
