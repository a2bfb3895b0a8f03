/** The input format, graph shapes and tests shared by problems about tokens on a directed acyclic graph. */
export { bandDag, randomDag } from './dags.js';
export { edgeTests, randomTests } from './tests.js';
export { input, lines, MAX_TOKENS, placed, smallPositions } from './positions.js';
