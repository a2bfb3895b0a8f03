/**
 * Strips a setter's comments from Markdown or HTML. An unterminated comment extends to the end of the text.
 */
import type { Nodes } from 'mdast';
import remarkMath from 'remark-math';
import remarkParse from 'remark-parse';
import { unified } from 'unified';

const HTML_COMMENT = /<!--(?:-?>|[^]*?(?:-->|$))/g;
const LITERAL_NODES = new Set<Nodes['type']>(['code', 'inlineCode', 'math', 'inlineMath']);

type Span = readonly [start: number, end: number];

function flatten(node: Nodes): Nodes[] {
  return 'children' in node ? [node, ...node.children.flatMap(flatten)] : [node];
}

function parseMarkdown(source: string): Nodes[] {
  return flatten(unified().use(remarkParse).use(remarkMath).parse(source));
}

function getSpan({ position }: Nodes): Span {
  return [position?.start.offset ?? 0, position?.end.offset ?? 0];
}

/** Scans the raw text, because the Markdown parser ends a comment that starts inside a paragraph at a blank line. */
function removeHtmlCommentsFromMarkdown(source: string): string {
  if (!source.includes('<!--')) return source;
  const isLiteral = new Uint8Array(source.length);
  for (const node of parseMarkdown(source)) if (LITERAL_NODES.has(node.type)) isLiteral.fill(1, ...getSpan(node));
  const comment = new RegExp(HTML_COMMENT, 'y');
  let kept = '';
  let from = 0;
  for (const { 0: token, index } of source.matchAll(/\\.|<!--/g)) {
    if (token !== '<!--' || index < from || isLiteral[index]) continue;
    comment.lastIndex = index;
    kept += source.slice(from, index);
    from = index + (comment.exec(source)?.[0].length ?? 0);
  }
  return kept + source.slice(from);
}

/** Removes unused link definitions such as `[//]: # (a note)`, which are a common way to write Markdown comments. */
function removeUnusedDefinitions(source: string): string {
  if (!source.includes(']:')) return source;
  const nodes = parseMarkdown(source);
  const used = new Set(nodes.flatMap((node) => ('referenceType' in node ? node.identifier : [])));
  const unused = nodes.filter((node) => node.type === 'definition' && !used.has(node.identifier)).map(getSpan);
  return [...unused, [source.length]].map(([start], at) => source.slice(unused[at - 1]?.[1], start)).join('');
}

export function removeComments(source: string, kind: 'markdown' | 'html'): string {
  if (kind === 'html') return source.replaceAll(HTML_COMMENT, '');
  return removeUnusedDefinitions(removeHtmlCommentsFromMarkdown(source));
}
