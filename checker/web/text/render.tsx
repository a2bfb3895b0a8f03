/** Renders a syntax tree as Preact elements. No markup is ever passed to the browser as a string. */
import type { Element, Nodes, Root } from 'hast';
import { fromHtml } from 'hast-util-from-html';
import { defaultSchema, sanitize, type Schema } from 'hast-util-sanitize';
import { type Components, toJsxRuntime } from 'hast-util-to-jsx-runtime';
import { toString } from 'hast-util-to-string';
import katex from 'katex';
import { type ComponentChildren, h, type VNode } from 'preact';
import { Fragment, jsx, jsxs } from 'preact/jsx-runtime';
import { DISPLAY, INLINE } from '../../statement/formula.js';
import { NO_BREAK_CLASS, attachPunctuation } from './formula-punctuation.js';

const SCHEMA: Schema = {
  ...defaultSchema,
  tagNames: [...(defaultSchema.tagNames ?? []), 'u', 'small', 'center', 'figure', 'figcaption', 'caption'],
  attributes: {
    ...defaultSchema.attributes,
    span: [['className', INLINE, DISPLAY]],
    div: [['className', DISPLAY]],
  },
  protocols: { ...defaultSchema.protocols, src: ['data', 'http', 'https'] },
  strip: ['script', 'style', 'title'],
};

interface NodeProps {
  readonly node?: Element | undefined;
  readonly children?: ComponentChildren;
}

function toElements(tree: Nodes, components?: Partial<Components>): VNode {
  const options = { Fragment, jsx, jsxs, components, passNode: true, tableCellAlignToStyle: true };
  return toJsxRuntime(tree, { ...options, elementAttributeNameCase: 'html' }) as VNode;
}

function MaybeFormula({ node, children }: NodeProps): VNode {
  const classes = String(node?.properties.className ?? '');
  if (classes === NO_BREAK_CLASS) return <span class={NO_BREAK_CLASS}>{children}</span>;
  if (!node || classes === '') return h(node?.tagName ?? 'span', null, children);
  const options = {
    displayMode: classes === DISPLAY,
    throwOnError: false,
    errorColor: 'var(--bad)',
    strict: false,
    maxSize: 50,
  };
  return toElements(fromHtml(katex.renderToString(toString(node), options), { fragment: true }));
}

/** `filesUrl` is the base for the text's relative URLs. */
export function renderTree(tree: Root, filesUrl: string, resolveImage?: (path: string) => string | undefined): VNode {
  const base = location.origin + filesUrl;
  const resolveUrl = (value: unknown): URL | null =>
    typeof value === 'string' && URL.canParse(value, base) ? new URL(value, base) : null;

  function Link({ node, children }: NodeProps): VNode {
    const { href, id } = (node?.properties ?? {}) as { href?: string; id?: string };
    return href?.startsWith('#') ? (
      <a id={id} href={`#${SCHEMA.clobberPrefix ?? ''}${href.slice(1)}`}>
        {children}
      </a>
    ) : (
      <a id={id} href={resolveUrl(href)?.href} target="_blank" rel="noreferrer">
        {children}
      </a>
    );
  }

  function Picture({ node }: NodeProps): VNode {
    const url = resolveUrl(resolveImage?.(String(node?.properties.src)) ?? node?.properties.src);
    const alt = node?.properties.alt ?? '';
    if (url?.origin === location.origin || url?.protocol === 'data:') return <img src={url.href} alt={alt} />;
    // Pages load nothing from other hosts, so link to the image instead.
    return (
      <a href={url?.href} target="_blank" rel="noreferrer">
        {alt || 'A picture on another site'}
      </a>
    );
  }

  const safe = sanitize(tree, SCHEMA) as Root;
  attachPunctuation(safe);
  return toElements(safe, { span: MaybeFormula, div: MaybeFormula, a: Link, img: Picture, h1: 'h2' });
}
