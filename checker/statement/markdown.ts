import type { Element, Parents, Root } from 'hast';
import { findAndReplace } from 'hast-util-find-and-replace';
import { raw } from 'hast-util-raw';
import { toHtml } from 'hast-util-to-html';
import { h } from 'hastscript';
import type { Literal } from 'mdast';
import remarkGfm from 'remark-gfm';
import remarkMath from 'remark-math';
import remarkParse from 'remark-parse';
import remarkRehype from 'remark-rehype';
import { unified } from 'unified';
import { isKnownElement } from './sanitize.js';
import { createFormula } from './tree/formula.js';

const HTML_TOKEN =
  /<(?<literal>pre|code|script|style)\b[^]*?(?:<\/\k<literal>>|$)|<\/?(?<name>[a-z][\w-]*)(?<attributes>[^<>]*)>|\\\$|(?<dollars>\$\$?)(?<tex>(?:(?!<\/)[^$]){1,5000})\k<dollars>/gi;

/** Hydro's `![](a.png =100x50)`, which the parser leaves as text. */
const SIZED_IMAGE = /!\[([^\]\n]{0,500})\]\((\S{1,500}) =([\d%]*)x([\d%]*)\)/g;

/** `vector<int>` and `a<b and c>d` look like HTML to the parser, which would hide them. */
function isTag(name: string, attributes: string): boolean {
  return (
    isKnownElement(name.toLowerCase()) &&
    (attributes.includes('=') || /^\s*(?:open|controls)?\s*\/?$/i.test(attributes))
  );
}

/** Escapes what is no tag, and finds the formulas, which the parser does not look for in a block of HTML. */
function prepareHtml(html: string): string {
  return html.replaceAll(HTML_TOKEN, (token, ...rest: unknown[]) => {
    const { name, attributes = '', dollars, tex } = rest.at(-1) as Partial<Record<string, string>>;
    if (tex !== undefined) return toHtml(createFormula(tex, dollars === '$$'));
    if (token === '\\$') return '$';
    return name === undefined || isTag(name, attributes) ? token : `&lt;${token.slice(1)}`;
  });
}

/** Applies the size in `![](a.png){width=40%}`, since problemtools reads Markdown with Pandoc. */
function applyImageAttributes({ children }: Parents): void {
  for (const [at, child] of children.entries()) {
    if (child.type !== 'element') continue;
    applyImageAttributes(child);
    const next = children[at + 1];
    if (child.tagName !== 'img' || next?.type !== 'text') continue;
    const [attributes = ''] = /^\{[^{}]*=[^{}]*\}/.exec(next.value) ?? [];
    for (const [, name = '', value] of attributes.matchAll(/\b(width|height)="?([\w.%]+)/g))
      child.properties[name] = value;
    next.value = next.value.slice(attributes.length);
  }
}

function createSizedImage(_: string, alt: string, src: string, width: string, height: string): Element {
  return h('img', { alt, src, width: width || undefined, height: height || undefined });
}

export function parseToTree(source: string): Root {
  const processor = unified()
    .use(remarkParse)
    .use(remarkGfm, { singleTilde: false })
    .use(remarkMath)
    .use(remarkRehype, {
      // Ids get their prefix when the tree is sanitized.
      clobberPrefix: '',
      handlers: {
        html: (_, { value }: Literal) => ({ type: 'raw', value: prepareHtml(value) }),
        math: (_, { value }: Literal) => createFormula(value, true),
        // The parser treats a one-line $$x$$ as inline, but authors mean display maths.
        inlineMath: (_, { value, position }: Literal) =>
          createFormula(value, source.startsWith('$$', position?.start.offset)),
      },
    });
  const tree = processor.runSync(processor.parse(source));
  applyImageAttributes(tree);
  findAndReplace(tree, [SIZED_IMAGE, createSizedImage], { ignore: ['code', 'pre', 'span'] });
  return source.includes('<') ? (raw(tree) as Root) : tree;
}
