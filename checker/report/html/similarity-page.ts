/** The page of `grundy similar`: the ranking, and each pair's passages side by side. */
import type { Element } from 'hast';
import { h } from 'hastscript';
import type { LineRange, Pair, Passage, Source } from '../../similar/similarity.js';
import { CAUTION, formatPercent, listOmissions, type SimilarityReport, summarizeSimilarity } from '../similarity.js';
import { clip, oneLine, pluralize, printable } from '../text.js';
import { renderPage } from './page.js';

const CONTEXT_LINES = 1;
/** Passages that are this close in both sources are shown as one. */
const MAX_GAP_LINES = 3;
const MAX_BLOCKS = 50;
const MAX_LINES = 1000;
const MAX_LINE_WIDTH = 500;

const STYLE = `
.sides { display: grid; grid-template-columns: 1fr 1fr; gap: 8px 12px; margin: 8px 0; }
.sides > * { min-width: 0; }
.sides h3 { margin: 0; font-size: 1em; overflow-wrap: anywhere; }
.names { position: sticky; top: 0; margin: 0; padding: 4px 0; background: var(--page); }
pre { padding: 6px 0; tab-size: 4; }
.line { display: block; padding: 0 8px 0 6ch; white-space: pre-wrap; overflow-wrap: anywhere; }
.line::before { content: attr(data-line); display: inline-block; width: 6ch; margin-left: -6ch; padding-right: 1.5ch;
  color: var(--muted); text-align: right; }
span.line { color: var(--muted); }
mark.line { background: color-mix(in srgb, var(--warn) 16%, var(--surface)); color: inherit; }
summary { cursor: pointer; color: var(--accent); }
li { overflow-wrap: anywhere; }
`;

type Block = Pick<Passage, 'a' | 'b'>;

function joinNeighbours(passages: readonly Passage[]): Block[] {
  const follows = ([first]: LineRange, [start, end]: LineRange): boolean =>
    first >= start && first <= end + 1 + MAX_GAP_LINES;
  const extend = (range: LineRange, [, last]: LineRange): LineRange => [range[0], Math.max(range[1], last)];
  const blocks: Block[] = [];
  for (const { a, b } of passages) {
    const last = blocks.at(-1);
    if (last && follows(a, last.a) && follows(b, last.b))
      blocks.splice(-1, 1, { a: extend(last.a, a), b: extend(last.b, b) });
    else blocks.push({ a, b });
  }
  return blocks;
}

/** Returns a function that renders some lines of the source, with those in `matched` marked. */
function createListing({ text }: Source, matched: readonly LineRange[]): (range?: LineRange) => Element {
  const lines = text.trimEnd().split('\n');
  const isMarked = new Uint8Array(lines.length + 1);
  for (const [first, last] of matched) isMarked.fill(1, first, last + 1);
  return ([first, last] = [1, lines.length]) => {
    const start = Math.max(1, first - CONTEXT_LINES);
    const wanted = lines.slice(start - 1, last + CONTEXT_LINES);
    const shown = wanted.slice(0, MAX_LINES).map((line, at) => {
      const code = clip(printable(line.slice(0, 2 * MAX_LINE_WIDTH)), MAX_LINE_WIDTH);
      return h(isMarked[start + at] ? 'mark.line' : 'span.line', { dataLine: start + at }, `${code}\n`);
    });
    return h(
      'pre',
      shown,
      wanted.length > MAX_LINES ? h('span.line', `and ${wanted.length - MAX_LINES} more lines`) : [],
    );
  };
}

function renderPair({ a, b, similarity }: Pair, passages: readonly Passage[], rank: number): Element {
  const renderA = createListing(
    a,
    passages.map((passage) => passage.a),
  );
  const renderB = createListing(
    b,
    passages.map((passage) => passage.b),
  );
  const blocks = joinNeighbours(passages);
  const count =
    blocks.length > MAX_BLOCKS
      ? `the first ${MAX_BLOCKS} of ${blocks.length} passages`
      : pluralize(blocks.length, 'passage');
  return h(
    'section',
    { id: `pair-${rank}` },
    h('h2', `${rank}. ${formatPercent(similarity)} similar `, h('span.muted', count)),
    h('.sides.names', h('h3', oneLine(a.path)), h('h3', oneLine(b.path))),
    blocks.slice(0, MAX_BLOCKS).map((block) => h('.sides', renderA(block.a), renderB(block.b))),
    h('details', h('summary', 'Both sources in full'), h('.sides', renderA(), renderB())),
  );
}

function renderRanking(pairs: readonly Pair[]): Element {
  const rows = pairs.map(({ a, b, similarity }, index) =>
    h(
      'tr',
      h('td.number', String(index + 1)),
      h('td.number', h('a', { href: `#pair-${index + 1}` }, formatPercent(similarity))),
      h('td', oneLine(a.path)),
      h('td', oneLine(b.path)),
    ),
  );
  const head = ['Rank', 'Similarity', 'Source', 'Other source'].map((title) => h('th', title));
  return h('.scroll', h('table', h('thead', h('tr', head)), h('tbody', rows)));
}

export function renderSimilarityPage(report: SimilarityReport, findPassages: (pair: Pair) => Passage[]): string {
  const omissions = listOmissions(report, Infinity);
  return renderPage('Similar sources', STYLE, [
    h('p', `${summarizeSimilarity(report)} `, h('strong', CAUTION)),
    h(
      'p.muted',
      'The marked lines match, apart from names, comments and layout. Code that most of the class shares is not marked.',
    ),
    renderRanking(report.pairs),
    omissions.length > 0
      ? h(
          'ul.muted',
          omissions.map((text) => h('li', text)),
        )
      : undefined,
    report.pairs.map((pair, index) => renderPair(pair, findPassages(pair), index + 1)),
  ]);
}
