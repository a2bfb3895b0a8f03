/** What problems about tokens on a directed acyclic graph share: the format, shapes and tests. */
export { bandDag, randomDag } from './dags.js';
export { edgeTests, randomTests } from './tests.js';
export { input, lines, MAX_TOKENS, placed, smallPositions } from './positions.js';
