/** Pictures, the floats and boxes around them, and captions. */
import type { Node } from '@unified-latex/unified-latex-types';
import type { Element, ElementContent } from 'hast';
import { h } from 'hastscript';
import { type Context, type Handler, type Handlers, type Scope, shareHandler, stepCounter } from './context.js';
import { type Cursor, findOption, toRawText } from './cursor.js';
import { formatCounter } from './lists.js';
import { translateWord } from './words.js';

const PIXELS = new Map(Object.entries({ cm: 37.8, mm: 3.78, in: 96, pt: 1.33, bp: 1.33, px: 1, em: 16, ex: 8 }));
const PAGE_HEIGHT = 800;

function toPixels(length: readonly Node[] | undefined, { lineWidth }: Scope): number | undefined {
  const [, factor = '', unit = ''] = /^\{?([\d.]*)\s*(\\?[a-z]+)/.exec(toRawText(length)) ?? [];
  const relative = unit.endsWith('height') ? PAGE_HEIGHT : lineWidth;
  const pixels = /width$|height$|hsize$/.test(unit) ? relative : PIXELS.get(unit);
  return Math.round(Number(factor || 1) * (pixels ?? 0)) || undefined;
}

function createImage(input: Cursor, { document }: Context, size: Element['properties']): Element {
  const src = input.readRawArgument().replaceAll(/["{}]/g, '');
  return { ...h('img', { src, ...size }), data: { position: {}, folders: document.graphicsFolders } };
}

function includeGraphics(input: Cursor, context: Context): Element {
  const options = input.skip('s').readOptional();
  const readNumber = (key: string): number | undefined => Number(toRawText(findOption(options, key))) || undefined;
  return createImage(input, context, {
    width: toPixels(findOption(options, 'width'), context.scope),
    height: toPixels(findOption(options, 'height'), context.scope),
    dataScale: readNumber('scale'),
    dataPage: readNumber('page'),
    alt: toRawText(findOption(options, 'alt')).replaceAll(/[{}]/g, ''),
  });
}

/** Steps the counter of the float, and returns the start of its caption. */
function numberCaption(float: Scope['float'], { document }: Context): string {
  if (float === 'subfigure') {
    const letter = formatCounter('alph', stepCounter(document, float));
    document.currentLabel = {
      name: translateWord('figure', document.language),
      number: `${(document.counters.get('figure') ?? 0) + 1}${letter}`,
    };
    return `(${letter}) `;
  }
  const label = { name: translateWord(float, document.language), number: String(stepCounter(document, float)) };
  document.counters.delete('subfigure');
  document.currentLabel = label;
  return `${label.name}\u00a0${label.number}: `;
}

function createCaption(input: Cursor, context: Context, float = context.scope.float): Element {
  const start = input.accept('*') ? '' : numberCaption(float, context);
  return h('figcaption', start, context.convert(input.skip('o').readArgument()));
}

function createFloat(float: Scope['float']): Handler {
  return (input, { convertBlocks }) => {
    const blocks = convertBlocks(input.skip('o').readRest(), { float });
    // A figure is centred anyway, and its caption names it only as its own child.
    const isCentred = (block: ElementContent): block is Element =>
      block.type === 'element' && block.tagName === 'center';
    return h(
      'figure',
      blocks.flatMap((block) => (isCentred(block) ? block.children : block)),
    );
  };
}

/** A box that stands beside its neighbours if there is room. */
function createBox(changes: Partial<Scope>): Handler {
  return (input, { convertBlocks, scope }) => {
    const width = toPixels(input.skip('ooo').readArgument(), scope) ?? scope.lineWidth;
    return h('span.box', { width }, convertBlocks(input.readRest(), { ...changes, lineWidth: width }));
  };
}

function createWrappedFloat(float: Scope['float']): Handler {
  return (input, { convertBlocks, scope }) => {
    const width = toPixels(input.skip('omo').readArgument(), scope);
    return h('figure.aside', { width }, convertBlocks(input.readRest(), { float }));
  };
}

export const FIGURE_COMMANDS: Handlers = {
  ...shareHandler('includegraphics includesvg', includeGraphics),
  graphicspath(input, { document }) {
    document.graphicsFolders = input
      .readArgument()
      .flatMap((node) => (node.type === 'group' ? toRawText(node.content) : []));
    return [];
  },
  /** problemtools: a picture to the right of the text, by its share of the width. */
  illustration(input, context) {
    const width = Math.round(Number(input.skip('o').readRawArgument()) * context.scope.lineWidth) || undefined;
    const image = createImage(input, context, { width });
    return h('figure.aside', { width }, image, h('figcaption', context.convert(input.readArgument())));
  },
  caption: createCaption,
  subcaption: (input, context) => createCaption(input, context, 'subfigure'),
  captionof(input, context) {
    return createCaption(input, context, input.readRawArgument() === 'table' ? 'table' : 'figure');
  },
  ...shareHandler('subfloat subfigure', (input, context) => {
    const caption = input.readOptional();
    const start = numberCaption('subfigure', context);
    const content = context.convertBlocks(input.skip('o').readArgument());
    return h('span.box', content, caption && h('figcaption', start, context.convert(caption)));
  }),
};

export const FIGURE_ENVIRONMENTS: Handlers = {
  ...shareHandler('center centering', (input, { convertBlocks }) => h('center', convertBlocks(input.readRest()))),
  ...shareHandler('figure figure*', createFloat('figure')),
  ...shareHandler('table table*', createFloat('table')),
  wrapfigure: createWrappedFloat('figure'),
  wraptable: createWrappedFloat('table'),
  minipage: createBox({}),
  ...shareHandler('subfigure subtable', createBox({ float: 'subfigure' })),
};
