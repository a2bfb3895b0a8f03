/** Renders a statement as Preact elements. No markup is ever passed to the browser as a string. */
import type { Element, Parents, Root } from 'hast';
import { selectAll } from 'hast-util-select';
import { toJsxRuntime } from 'hast-util-to-jsx-runtime';
import type { ComponentChildren, VNode } from 'preact';
import { Fragment, jsx, jsxs } from 'preact/jsx-runtime';
import type { ProblemText } from '../../server/api/index.js';
import { parseStatement, type Source } from '../../statement/parse.js';
import { ID_PREFIX } from '../../statement/sanitize.js';
import { type Reference, resolveReferences } from '../../statement/tree/references.js';
import { NEXT_SAMPLE, REMAINING_SAMPLES } from '../../statement/tree/sample-marks.js';
import { typesetFormulas } from '../../statement/typeset.js';
import { Figure, toLength } from './figure.js';
import { attachPunctuation } from './formula-punctuation.js';
import { GapMark } from './gap.js';

export interface RenderOptions {
  /** Gives the URL of an image that the server does not have yet, by its path as written. */
  readonly resolveImage?: ((path: string) => string | undefined) | undefined;
  /** Shows the samples from the index `from` up to `to`. */
  readonly renderSamples?: ((from: number, to: number) => ComponentChildren) | undefined;
}

export interface RenderedText {
  readonly content: VNode;
  /** How many samples the text shows in places of its own. */
  readonly placedSamples: number;
}

interface NodeProps {
  readonly node: Element;
  readonly children?: ComponentChildren;
}

const COLOUR = /^(?:[a-z]+|#[\da-f]{3,8})$/i;

/** Turns presentational attributes into styles. A colour is mixed with the page's own, to stay legible in the dark. */
function applyStyles({ children }: Parents): void {
  for (const element of children) {
    if (element.type !== 'element') continue;
    applyStyles(element);
    if (element.tagName === 'img') continue;
    const { color, bgColor, dataLabel, width, ...properties } = element.properties;
    const length = toLength(width);
    const style = [
      COLOUR.test(color ?? '') && `color: color-mix(in srgb, ${String(color)} var(--ink), var(--text))`,
      COLOUR.test(bgColor ?? '') && `background: color-mix(in srgb, ${String(bgColor)} 30%, transparent)`,
      dataLabel !== undefined && `list-style-type: "${String(dataLabel).replaceAll(/["\\\n]/g, '')} "`,
      length && `width: ${length}`,
    ].filter(Boolean);
    // These may scroll, which a keyboard must be able to do.
    const scrolls = /^(?:table|pre)$/.test(element.tagName) || String(properties.className) === 'display-math';
    element.properties = { ...properties, style: style.join(';') || undefined, tabIndex: scrolls ? 0 : undefined };
  }
}

function Link({ node: { properties }, children }: NodeProps): VNode {
  const { href, id } = properties as { href?: string; id?: string };
  return href?.startsWith('#') ? (
    <a id={id} href={`#${ID_PREFIX}${href.slice(1)}`}>
      {children}
    </a>
  ) : (
    <a id={id} href={href} target="_blank" rel="noreferrer">
      {children}
    </a>
  );
}

const COMPONENTS = {
  a: Link,
  h1: 'h2',
  img: ({ node }: NodeProps) => <Figure key={JSON.stringify(node.properties)} properties={node.properties} />,
  mark: ({ node, children }: NodeProps) => (node.data?.gap ? <GapMark gap={node.data.gap} /> : <mark>{children}</mark>),
};

/** Numbers the marks for samples, and returns how many samples they place. */
function placeSamples(tree: Root): number {
  let count = 0;
  for (const mark of selectAll(`.${NEXT_SAMPLE}, .${REMAINING_SAMPLES}`, tree)) {
    const from = count;
    count = String(mark.properties.className) === NEXT_SAMPLE ? count + 1 : Infinity;
    // No text can have this element after sanitising, so it is free for the page's use.
    Object.assign(mark, { tagName: 'output', properties: { from, to: count } });
  }
  return count;
}

export async function renderText(
  text: ProblemText & Source,
  { resolveImage, renderSamples }: RenderOptions,
): Promise<RenderedText> {
  const locate = ({ name, isFigure }: Reference): string | undefined =>
    (isFigure ? resolveImage?.(name) : undefined) ?? text.files?.find((file) => file.name === name)?.url;
  const tree = await parseStatement(text);
  resolveReferences(tree, locate);
  applyStyles(tree);
  attachPunctuation(tree);
  typesetFormulas(tree, 'htmlAndMathml');
  const placedSamples = placeSamples(tree);
  const output = ({ node: { properties } }: NodeProps): ComponentChildren =>
    renderSamples?.(Number(properties.from), Number(properties.to));
  const options = {
    Fragment,
    jsx,
    jsxs,
    components: { ...COMPONENTS, output },
    passNode: true,
    tableCellAlignToStyle: true,
  };
  const content = toJsxRuntime(tree, {
    ...options,
    elementAttributeNameCase: 'html',
    ignoreInvalidStyle: true,
  }) as VNode;
  return { content, placedSamples };
}
