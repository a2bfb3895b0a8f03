import { family, type Family, tokenGraphs } from 'grundy/generators';
import { spragueGrundy } from 'grundy/reference';

const { placed, randomDag, randomTests } = tokenGraphs;

/** The graph has values above 1, but no token is on one. */
function upTo(highest: number, xor: number, sizes: readonly number[]): Family {
  return family(sizes, (random, n) =>
    placed(random, randomDag(random, n, 4 * n, 10), spragueGrundy.vertexValues, { count: n + xor, xor, highest }),
  );
}

export default {
  ...randomTests(spragueGrundy.vertexValues),
  'odd-ones': upTo(1, 1, [7, 12, 40, 301, 2000]),
  'even-ones': upTo(1, 0, [9, 60, 2000]),
  'all-zeros': upTo(0, 0, [11, 500]),
};
