/** Lists, with the labels of the enumitem and enumerate packages, and counters. */
import type { Node } from '@unified-latex/unified-latex-types';
import type { Element, ElementContent } from 'hast';
import { toString } from 'hast-util-to-string';
import { h } from 'hastscript';
import { type Context, type Handlers, mapHandlers, shareHandler, stepCounter } from './context.js';
import { Cursor, findOption, isMacro, split, toRawText } from './cursor.js';

/** The character that stands for each style of counter, in a label such as `(a)` and in HTML. */
const STYLES = { arabic: '1', alph: 'a', Alph: 'A', roman: 'i', Roman: 'I' };

/** Each level's counter, with its style and what LaTeX puts around it. */
const LEVELS = [
  { counter: 'enumi', style: 'arabic', before: '', after: '.' },
  { counter: 'enumii', style: 'alph', before: '(', after: ')' },
  { counter: 'enumiii', style: 'roman', before: '', after: '.' },
  { counter: 'enumiv', style: 'Alph', before: '', after: '.' },
] as const;

const ROMAN_ONES = ['', 'i', 'ii', 'iii', 'iv', 'v', 'vi', 'vii', 'viii', 'ix'];

type Level = (typeof LEVELS)[number];

/** A number that is too large for the style is written in digits. */
export function formatCounter(style: string, value: number): string {
  let text = String(value);
  if (/^alph$/i.test(style) && value >= 1 && value <= 26) text = (value + 9).toString(36);
  if (/^roman$/i.test(style) && value >= 1 && value < 40)
    text = 'x'.repeat(value / 10) + (ROMAN_ONES[value % 10] ?? '');
  return /^[A-Z]/.test(style) ? text.toUpperCase() : text;
}

function getLevel(depth: number): Level {
  return LEVELS[depth - 1] ?? LEVELS[0];
}

function formatItemNumber({ counter, style }: Level, { document, convert }: Context): string {
  const own = document.listLabels.get(`the${counter}`)?.filter((node) => !isMacro(node, `the${counter}`));
  return own ? toString(h(null, convert(own))) : formatCounter(style, document.counters.get(counter) ?? 0);
}

/** Turns a short label such as `(a)` or `Step 1:` into `(\alph*)`. Returns nothing for other options. */
function parseShortLabel(options: readonly Node[] | undefined): Node[] | undefined {
  const [label = []] = split(options ?? [], (node) => node.type === 'string' && node.content === ',');
  if (toRawText(label).includes('=')) return undefined;
  const nodes = label.flatMap((node): Node[] => {
    const [, mark, rest = ''] = (node.type === 'string' && /^([1aAiI])(\W*)$/.exec(node.content)) || [];
    const style = Object.entries(STYLES).find(([, character]) => character === mark)?.[0];
    if (style === undefined) return [node];
    return [
      { type: 'macro', content: style },
      { type: 'string', content: '*' },
      { type: 'string', content: rest },
    ];
  });
  return nodes.length > label.length ? nodes : undefined;
}

function convertItems(input: Cursor, convertItem: (label: Node[] | undefined, body: Node[]) => Element): Element[] {
  return split(input.readRest(), (node) => isMacro(node, 'item'))
    .slice(1)
    .map((nodes) => {
      const item = new Cursor(nodes);
      return convertItem(item.readOptional(), item.readRest());
    });
}

/** What comes before the first item is mostly settings. */
function convertLead(input: Cursor, { convertBlocks }: Context): ElementContent[] {
  return convertBlocks(input.readWhile((node) => !isMacro(node, 'item')));
}

function createLabelledItem(label: Node[], body: Node[], { convertBlocks }: Context): Element {
  const term: Node[] = [
    { type: 'macro', content: 'textbf' },
    { type: 'group', content: label },
    { type: 'whitespace' },
  ];
  return h('li', { dataLabel: '' }, convertBlocks([...term, ...body]));
}

function convertBulletList(input: Cursor, context: Context): ElementContent[] {
  const lead = convertLead(input.skip('o'), context);
  const items = convertItems(input, (label, body) =>
    label ? createLabelledItem(label, body, context) : h('li', context.convertBlocks(body)),
  );
  return [...lead, h('ul', items)];
}

function convertNumberedList(input: Cursor, context: Context): ElementContent[] {
  const { document, convert, convertBlocks } = context;
  const listDepth = context.scope.listDepth + 1;
  const level = getLevel(listDepth);
  const options = input.readOptional();
  const first = Number(toRawText(findOption(options, 'start')) || 1);
  if (!/\bresume\b/.test(toRawText(options))) document.counters.set(level.counter, first - 1);
  const lead = convertLead(input, context);
  const start = (document.counters.get(level.counter) ?? 0) + 1;
  const format =
    findOption(options, 'label') ?? parseShortLabel(options) ?? document.listLabels.get(`label${level.counter}`);
  const items = convertItems(input, (label, body) => {
    if (label) return createLabelledItem(label, body, context);
    stepCounter(document, level.counter);
    const number = format ? toString(h(null, convert(format, { listDepth }))).trim() : formatItemNumber(level, context);
    document.currentLabel = { number: number.replace(/[.:]$/, '') };
    const dataLabel = format ? number : level.before + number + level.after;
    return h('li', { dataLabel }, convertBlocks(body, { listDepth }));
  });
  const style = /\\(arabic|[aA]lph|[rR]oman)/.exec(toRawText(format))?.[1] ?? level.style;
  const list = h('ol', items);
  list.properties = { type: STYLES[style as keyof typeof STYLES], start: start === 1 ? undefined : start };
  return [...lead, list];
}

export const LIST_COMMANDS: Handlers = {
  ...mapHandlers(STYLES, (_, style) => (input, { document, scope }) => {
    const counter = input.accept('*') ? getLevel(scope.listDepth).counter : input.readRawArgument();
    return formatCounter(style, document.counters.get(counter) ?? 0);
  }),
  ...Object.fromEntries(
    LEVELS.map((level) => [`the${level.counter}`, (_: Cursor, context: Context) => formatItemNumber(level, context)]),
  ),
  setlistlabel(input, { document }) {
    document.listLabels.set(input.readRawArgument(), input.readArgument());
    return [];
  },
  newcounter(input) {
    input.skip('mo');
    return [];
  },
  setcounter(input, { document }) {
    document.counters.set(input.readRawArgument(), Number.parseInt(input.readRawArgument()) || 0);
    return [];
  },
  addtocounter(input, { document: { counters } }) {
    const name = input.readRawArgument();
    counters.set(name, (counters.get(name) ?? 0) + (Number.parseInt(input.readRawArgument()) || 0));
    return [];
  },
  ...shareHandler('stepcounter refstepcounter', (input, { document }) => {
    document.currentLabel = { number: String(stepCounter(document, input.readRawArgument())) };
    return [];
  }),
};

export const LIST_ENVIRONMENTS: Handlers = {
  ...shareHandler('itemize itemize* description compactitem compactdesc shortitems', convertBulletList),
  ...shareHandler('enumerate enumerate* compactenum inparaenum shortnums', convertNumberedList),
};
