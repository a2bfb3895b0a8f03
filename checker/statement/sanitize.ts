/** Reduces a tree to the elements and attributes that are safe on the judge's pages. */
import type { Element, Parents, Root } from 'hast';
import { defaultSchema, sanitize, type Schema } from 'hast-util-sanitize';
import { DISPLAY, INLINE } from './tree/formula.js';
import { replaceWithGap } from './tree/gaps.js';
import { NEXT_SAMPLE, REMAINING_SAMPLES } from './tree/sample-marks.js';

export const ID_PREFIX = 'user-content-';

const tagNames = defaultSchema.tagNames ?? [];
const attributes = defaultSchema.attributes ?? {};
const protocols = defaultSchema.protocols ?? {};

const SHOWN = [
  ...tagNames.filter((name) => name !== 'source'),
  ...'u small big mark abbr cite center figure figcaption caption font'.split(' '),
];

/** These would show something, but could run code or load other sites. */
const UNSAFE = new Set('svg math canvas iframe object embed video audio form script style'.split(' '));

const SCHEMA: Schema = {
  ...defaultSchema,
  clobberPrefix: ID_PREFIX,
  tagNames: SHOWN,
  attributes: {
    ...attributes,
    '*': [...(attributes['*'] ?? []).filter((name) => name !== 'tabIndex' && name !== 'accessKey'), 'bgColor'],
    span: [['className', INLINE, DISPLAY, 'box', 'small-caps', 'framed']],
    div: [...(attributes.div ?? []), ['className', NEXT_SAMPLE, REMAINING_SAMPLES]],
    figure: [['className', 'aside']],
    table: [['className', 'unruled']],
    img: ['src', 'dataScale', 'dataPage'],
    ol: [...(attributes.ol ?? []), 'type'],
    li: [...(attributes.li ?? []), 'dataLabel'],
  },
  // Hydro refers to a problem's own files by file://.
  protocols: { ...protocols, src: ['data', 'file', 'http', 'https'], href: [...(protocols.href ?? []), 'file'] },
  strip: ['title'],
};

/** The declarations of a `style` that are kept, each as the attribute of that meaning. */
const STYLE_ATTRIBUTES = new Map(
  Object.entries({ 'text-align': 'align', width: 'width', height: 'height', color: 'color', zoom: 'dataScale' }),
);

export function isKnownElement(name: string): boolean {
  return UNSAFE.has(name) || /^(?:col|colgroup|source)$/.test(name) || (name !== 'input' && SHOWN.includes(name));
}

function convertStyle({ properties }: Element): void {
  for (const declaration of (properties.style ?? '').split(';')) {
    const [name = '', value = ''] = declaration.split(':').map((part) => part.trim().toLowerCase());
    const attribute = STYLE_ATTRIBUTES.get(name);
    if (attribute) properties[attribute] = value;
  }
}

function prepare({ children }: Parents): void {
  for (const child of children) {
    if (child.type !== 'element') continue;
    if (UNSAFE.has(child.tagName)) replaceWithGap(child, 'element', `<${child.tagName}>`);
    convertStyle(child);
    prepare(child);
  }
}

export function sanitizeTree(tree: Root): Root {
  prepare(tree);
  return sanitize(tree, SCHEMA) as Root;
}
