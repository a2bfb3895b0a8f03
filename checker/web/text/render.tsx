/** Turns a text's tree into elements. No markup is ever handed to the browser as a string. */
import type { Element, Nodes, Root } from 'hast';
import { fromHtml } from 'hast-util-from-html';
import { defaultSchema, sanitize, type Schema } from 'hast-util-sanitize';
import { type Components, toJsxRuntime } from 'hast-util-to-jsx-runtime';
import { toString } from 'hast-util-to-string';
import katex from 'katex';
import { type ComponentChildren, h, type VNode } from 'preact';
import { Fragment, jsx, jsxs } from 'preact/jsx-runtime';
import { DISPLAY, INLINE } from './formula.js';
import { TIED, tieFormulas } from './ties.js';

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

function elementsOf(tree: Nodes, components?: Partial<Components>): VNode {
  const options = { Fragment, jsx, jsxs, components, passNode: true, tableCellAlignToStyle: true };
  return toJsxRuntime(tree, { ...options, elementAttributeNameCase: 'html' }) as VNode;
}

function MaybeFormula({ node, children }: NodeProps): VNode {
  const classes = String(node?.properties.className ?? '');
  if (classes === TIED) return <span class={TIED}>{children}</span>;
  if (!node || classes === '') return h(node?.tagName ?? 'span', null, children);
  const options = {
    displayMode: classes === DISPLAY,
    throwOnError: false,
    errorColor: 'var(--bad)',
    strict: false,
    maxSize: 50,
  };
  return elementsOf(fromHtml(katex.renderToString(toString(node), options), { fragment: true }));
}

/** `filesUrl` is the folder in which the text's relative addresses lie. */
export function rendered(tree: Root, filesUrl: string): VNode {
  const base = location.origin + filesUrl;
  const addressOf = (value: unknown): URL | null =>
    typeof value === 'string' && URL.canParse(value, base) ? new URL(value, base) : null;

  function Link({ node, children }: NodeProps): VNode {
    const { href, id } = (node?.properties ?? {}) as { href?: string; id?: string };
    return href?.startsWith('#') ? (
      <a id={id} href={`#${SCHEMA.clobberPrefix ?? ''}${href.slice(1)}`}>
        {children}
      </a>
    ) : (
      <a id={id} href={addressOf(href)?.href} target="_blank" rel="noreferrer">
        {children}
      </a>
    );
  }

  function Picture({ node }: NodeProps): VNode {
    const address = addressOf(node?.properties.src);
    const alt = node?.properties.alt ?? '';
    if (address?.origin === location.origin || address?.protocol === 'data:')
      return <img src={address.href} alt={alt} />;
    // The pages load nothing from other hosts.
    return (
      <a href={address?.href} target="_blank" rel="noreferrer">
        {alt || 'A picture on another site'}
      </a>
    );
  }

  const safe = sanitize(tree, SCHEMA) as Root;
  tieFormulas(safe);
  return elementsOf(safe, { span: MaybeFormula, div: MaybeFormula, a: Link, img: Picture, h1: 'h2' });
}
