/** Headings, quotations, links, footnotes and cross-references, with those of problemtools and Polygon's olymp.sty. */
import type { Element } from 'hast';
import { toString } from 'hast-util-to-string';
import { h } from 'hastscript';
import { createGap } from '../tree/gaps.js';
import { NEXT_SAMPLE, REMAINING_SAMPLES } from '../tree/sample-marks.js';
import { type Context, type Handler, type Handlers, type Label, mapHandlers, shareHandler } from './context.js';
import { toRawText } from './cursor.js';
import { translateWord, type Word } from './words.js';

/** Every reference repeats it. */
const MAX_LABEL_LENGTH = 200;

const SECTIONS = { section: 'h2', subsection: 'h3', subsubsection: 'h4', paragraph: 'h4', subparagraph: 'h4' };

/** Each is both a command and an environment that starts a section. */
const HEADINGS: Readonly<Record<string, Word>> = {
  Input: 'input',
  InputFile: 'input',
  Output: 'output',
  OutputFile: 'output',
  Interaction: 'interaction',
  Constraints: 'constraints',
  Scoring: 'scoring',
  Note: 'note',
  Notes: 'notes',
  Explanation: 'explanation',
  Explanations: 'explanations',
};

/** Environments that only hold text, with their arguments. */
const CONTAINERS = {
  document: '',
  flushleft: '',
  flushright: '',
  samepage: '',
  sloppypar: '',
  subequations: '',
  example: '',
  examplewide: '',
  tutorial: 'm',
  multicols: 'm',
  spacing: 'm',
  adjustbox: 'm',
  adjustwidth: 'mm',
  otherlanguage: 'm',
  CJK: 'mm',
  'CJK*': 'mm',
  problem: 'mmmmm',
};

/** Environments that a program draws. */
const DRAWINGS = 'tikzpicture tikzcd circuitikz picture pspicture pgfpicture forest asy mplibcode';

function createHeading(word: string, { document }: Context): Element {
  return h('h2', translateWord(word as Word, document.language));
}

function createReference(format: (label: Label) => string): Handler {
  return (input, context) => {
    const key = input.skip('s').readRawArgument();
    const label = context.document.labels.get(key);
    return label ? format(label) : createGap('reference', key);
  };
}

function addFootnote(...[input, { document, convert }]: Parameters<Handler>): number {
  return document.footnotes.push(convert(input.skip('o').readArgument(), { isMonospace: false }));
}

function createFootnoteMark(number: number): Element {
  return h('sup', h('a', { href: `#footnote-${number}` }, number));
}

export function listFootnotes({ document: { footnotes } }: Context): Element[] {
  const items = footnotes.map((note, at) => h('li', { id: `footnote-${at + 1}` }, note));
  return items.length > 0 ? [h('section.footnotes', [h('ol', items)])] : [];
}

function createTheorem(title: string | Element, ...[input, { convert, convertBlocks }]: Parameters<Handler>): Element {
  const note = input.readOptional();
  return h('div', h('p', h('b', title, note ? [' (', ...convert(note), ')'] : [])), convertBlocks(input.readRest()));
}

export const STRUCTURE_COMMANDS: Handlers = {
  ...mapHandlers(SECTIONS, (tag) => (input, { convert, document }) => {
    const heading = h(tag, convert(input.skip('so').readArgument()));
    // Sections have no numbers on the page, so a reference gives the title.
    document.currentLabel = { number: toString(heading) };
    return heading;
  }),
  ...mapHandlers(HEADINGS, (word) => (_, context) => createHeading(word, context)),
  nextsample: () => h('div', { className: NEXT_SAMPLE }),
  remainingsamples: () => h('div', { className: REMAINING_SAMPLES }),
  epigraph: (input, { convertBlocks }) =>
    h('blockquote', convertBlocks(input.readArgument()), convertBlocks(input.readArgument())),
  url(input) {
    const url = input.readRawArgument();
    return h('a', { href: /^www\./.test(url) ? `https://${url}` : url }, url);
  },
  ...shareHandler('nolinkurl path', (input) => h('code', input.readRawArgument())),
  href: (input, { convert }) => h('a', { href: input.skip('o').readRawArgument() }, convert(input.readArgument())),
  hyperref: (input, { convert }) => convert(input.skip('o').readArgument()),
  footnote: (input, context) => createFootnoteMark(addFootnote(input, context)),
  footnotemark: (input, { document }) =>
    createFootnoteMark(Number(toRawText(input.readOptional())) || document.footnotes.length + 1),
  footnotetext(input, context) {
    addFootnote(input, context);
    return [];
  },
  label(input, { document }) {
    const { currentLabel } = document;
    document.labels.set(input.readRawArgument(), {
      ...currentLabel,
      number: currentLabel.number.slice(0, MAX_LABEL_LENGTH),
    });
    return [];
  },
  ...shareHandler(
    'ref subref nameref',
    createReference(({ number }) => number),
  ),
  eqref: createReference(({ number }) => `(${number})`),
  ...shareHandler(
    'autoref cref Cref',
    createReference(({ name = '', number }) => `${name}\u00a0${number}`.trim()),
  ),
  // The server has replaced each of these whose file or value it could find.
  ...shareHandler('input include subfile includestandalone Verbatiminput VerbatimInput lstinputlisting', (input) =>
    createGap('include', input.skip('o').readRawArgument()),
  ),
  constant: (input) => createGap('command', `\\constant{${input.readRawArgument()}}`),
  endlessmacro: (input) => createGap('macro', `\\${input.readRawArgument()}`),
  begin: (input) => createGap('unmatched', `\\begin{${input.readRawArgument()}}`),
  end: (input) => createGap('unmatched', `\\end{${input.readRawArgument()}}`),
  tikz(input) {
    input.skip('o').skipSpace();
    if (input.peek()?.type !== 'group') input.readWhile((node) => node.type !== 'string' || node.content !== ';');
    input.next();
    return createGap('drawing', '\\tikz');
  },
  tikzstyle(input) {
    input.skip('m').accept('=');
    input.skip('o');
    return [];
  },
};

export const STRUCTURE_ENVIRONMENTS: Handlers = {
  ...mapHandlers(
    HEADINGS,
    (word) => (input, context) => h('div', createHeading(word, context), context.convertBlocks(input.readRest())),
  ),
  ...mapHandlers(
    CONTAINERS,
    (signature) =>
      (input, { convertBlocks }) =>
        h('div', convertBlocks(input.skip(signature).readRest())),
  ),
  ...shareHandler('quote quotation verse displayquote framed mdframed tcolorbox', (input, { convertBlocks }) =>
    h('blockquote', convertBlocks(input.readRest())),
  ),
  ...Object.fromEntries(DRAWINGS.split(' ').map((name) => [name, () => createGap('drawing', name)])),
  comment: () => [],
  namedtheorem: (input, context) => createTheorem(h('span', context.convert(input.readArgument())), input, context),
  proof: (input, context) => createTheorem('Proof', input, context),
};
