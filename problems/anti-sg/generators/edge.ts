import { edge, tokenGraphs } from 'grundy/generators';
import { spragueGrundy } from 'grundy/reference';

const { bandDag, edgeTests, lines, MAX_TOKENS } = tokenGraphs;

// The values of vertices 1 to 5 are 1, 0, 2, 1, 0. When the last move loses, a lone token on 1 wins and one on 2 loses.
const notMisere = {
  n: 5,
  edges: [
    [1, 2],
    [2, 3],
    [3, 4],
    [3, 5],
    [4, 5],
  ],
} as const;
const ones = (count: number): number[] => Array<number>(count).fill(4);

export default {
  ...edgeTests(spragueGrundy.vertexValues),
  'two-ones': edge('no special case for values of at most 1', () => lines(notMisere, [1, 4])),
  'ends-with-moves-left': edge('playing on until no token can move', () => lines(notMisere, [1])),
  'zero-can-rise': edge('counting tokens in place of ones', () => lines(bandDag(4, 2), [1, 3])),
  'many-ones-even': edge('no special case for values of at most 1', () => lines(notMisere, ones(MAX_TOKENS))),
  'many-ones-odd': edge('"values of at most 1 are always won"', () => lines(notMisere, ones(MAX_TOKENS - 1))),
  'only-first-above-one': edge('looking only at the last token', () => lines(notMisere, [3, ...ones(999)])),
  'only-last-above-one': edge('not reading every token', () => lines(notMisere, [...ones(MAX_TOKENS - 1), 3])),
};
