import { edge, tokenGraphs } from 'grundy/generators';
import { spragueGrundy } from 'grundy/reference';

const { bandDag, edgeTests, lines } = tokenGraphs;

export default {
  ...edgeTests(spragueGrundy.vertexValues),
  'two-ones': edge('the misere rule, where the last move loses', () => lines(bandDag(4, 1), [1, 3])),
  'lost-with-a-move': edge('"a player who can move wins"', () => lines(bandDag(3, 1), [1])),
};
