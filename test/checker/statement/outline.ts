import { parseStatement, type Source } from '../../../checker/statement/parse.js';
import { typesetFormulas } from '../../../checker/statement/typeset.js';
import { listGaps } from '../../../checker/statement/tree/gaps.js';

const NAMES = { 'inline-math': '$', 'display-math': '$$' };

/** A tree in short: `p[text b[bold] $[x]]`, with `$` and `$$` for the two kinds of formula and `?kind[name]` for a gap. */
function outline(node) {
  if (node.type === 'text') return node.value;
  if (node.data?.gap) return `?${node.data.gap.kind}[${node.data.gap.name}]`;
  const inner = (node.children ?? [])
    .map(outline)
    .join('')
    .replaceAll(/[ \r\n\u00a0]+/g, ' ')
    .trim();
  if (node.type !== 'element') return inner;
  const { className, src, href, colSpan, rowSpan, dataLabel, align, onClick } = node.properties;
  const details = [src, href, colSpan, rowSpan && `${rowSpan}r`, dataLabel, align, onClick].filter(Boolean);
  return `${[NAMES[String(className)] ?? node.tagName, ...details].join('=')}[${inner}]`;
}

export async function parseToOutline(kind: Source['kind'], source: string, language = 'en') {
  return outline(await parseStatement({ kind, source, language }));
}

/** The gaps that remain once the formulas are typeset. */
export async function findGaps(kind: Source['kind'], source: string) {
  const tree = await parseStatement({ kind, source, language: 'en' });
  typesetFormulas(tree, 'htmlAndMathml');
  return listGaps(tree).map((gap) => `${gap.kind} ${gap.name}`);
}
