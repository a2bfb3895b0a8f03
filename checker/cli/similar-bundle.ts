/** The entry of dist/similar.cjs. Its parsers would slow the start of every other command. */
export { renderSimilarityPage } from '../report/html/similarity-page.js';
export { compareSources } from '../similar/compare.js';
