/**
 * Converts LaTeX to an HTML tree. The parser's own converter is not used, since it changes what a statement says: it
 * joins the hyphens of \texttt{--}, and garbles the text after \%.
 */
import type { Node } from '@unified-latex/unified-latex-types';
import { parseMinimal } from '@unified-latex/unified-latex-util-parse';
import type { ElementContent, Root } from 'hast';
import { h } from 'hastscript';
import { createGap } from '../tree/gaps.js';
import { applyLigatures, CHARACTER_COMMANDS } from './characters.js';
import type { Context, DocumentState, Handler, Label, Scope } from './context.js';
import { Cursor } from './cursor.js';
import { expandMacros } from './expand.js';
import { FIGURE_COMMANDS, FIGURE_ENVIRONMENTS } from './figures.js';
import { FORMATTING_COMMANDS } from './formatting.js';
import { LIST_COMMANDS, LIST_ENVIRONMENTS } from './lists.js';
import { convertFormula, getEnvironmentName, MATHS_COMMANDS, MATHS_ENVIRONMENTS } from './maths.js';
import { isBlock, toParagraphs } from './paragraphs.js';
import { listFootnotes, STRUCTURE_COMMANDS, STRUCTURE_ENVIRONMENTS } from './structure.js';
import { TABLE_COMMANDS, TABLE_ENVIRONMENTS } from './tables.js';

const COMMANDS = new Map(
  [
    CHARACTER_COMMANDS,
    FORMATTING_COMMANDS,
    STRUCTURE_COMMANDS,
    FIGURE_COMMANDS,
    LIST_COMMANDS,
    TABLE_COMMANDS,
    MATHS_COMMANDS,
  ].flatMap((handlers) => Object.entries(handlers)),
);

const ENVIRONMENTS = new Map(
  [STRUCTURE_ENVIRONMENTS, FIGURE_ENVIRONMENTS, LIST_ENVIRONMENTS, TABLE_ENVIRONMENTS, MATHS_ENVIRONMENTS].flatMap(
    (handlers) => Object.entries(handlers),
  ),
);

/** A font or a size may also be used as an environment. */
const SWITCH = /^(?:tiny|small|large|huge|\w+size|bf|it|em|tt|\w+(?:series|shape|family)|ragged\w+)$/i;

const MAX_NODES = 2_000_000;

const TOP_SCOPE: Scope = { lineWidth: 520, isMonospace: false, listDepth: 0, float: 'figure' };

function convertCommand(name: string, input: Cursor, context: Context): ReturnType<Handler> {
  const handler = COMMANDS.get(name);
  const isWord = /^[a-z]/i.test(name);
  // The arguments of an unknown command follow its mark as ordinary text.
  if (!handler) return isWord || /[[\]()]/.test(name) ? createGap(isWord ? 'command' : 'unmatched', `\\${name}`) : name;
  if (isWord) input.skipSpace();
  return handler(input, context);
}

function convertEnvironment(name: string, content: readonly Node[], context: Context): ReturnType<Handler> {
  const handler = ENVIRONMENTS.get(name);
  if (handler) return handler(new Cursor(content), context);
  if (SWITCH.test(name)) return context.convert([{ type: 'macro', content: name }, ...content]);
  return h('div', createGap('environment', name), context.convertBlocks(content));
}

function convertText(first: string, input: Cursor, { scope }: Context): ReturnType<Handler> {
  const rest = input.readWhile(({ type }) => type === 'string') as (Node & { type: 'string' })[];
  const text = (first + rest.map(({ content }) => content).join('')).replaceAll('~', '\u00a0');
  // The parser leaves these as text only if they have no partner.
  return text.split(/([${}])/).map((part, at) => {
    if (at % 2 === 1) return createGap('unmatched', part);
    return scope.isMonospace ? part : applyLigatures(part);
  });
}

function convertNode(node: Node, input: Cursor, context: Context): ReturnType<Handler> {
  switch (node.type) {
    case 'string':
      return convertText(node.content, input, context);
    case 'whitespace':
    case 'comment':
      return ' ';
    case 'parbreak':
      return h('p');
    case 'inlinemath':
    case 'displaymath':
      return convertFormula(node.content, node.type === 'displaymath', context);
    case 'verb':
      return h('code', node.content);
    case 'verbatim':
      return node.env === 'comment' ? [] : h('pre', node.content);
    case 'macro':
      return convertCommand(node.content, input, context);
    case 'environment':
    case 'mathenv':
      return convertEnvironment(getEnvironmentName(node), node.content, context);
    default:
      return convertNodes(node.content, context);
  }
}

/** A paragraph break becomes an empty paragraph. */
function convertNodes(nodes: readonly Node[], context: Context): ElementContent[] {
  if ((context.document.budget -= nodes.length) < 0) throw new RangeError('the text is too large');
  const input = new Cursor(nodes);
  const parts: ElementContent[] = [];
  for (let node; (node = input.next());) {
    for (const made of [convertNode(node, input, context)].flat()) {
      const part: ElementContent = typeof made === 'string' ? { type: 'text', value: made } : made;
      const previous = parts.at(-1);
      if (previous?.type === 'text' && part.type === 'text') previous.value += part.value;
      else if (made !== '') parts.push(part);
    }
  }
  return parts;
}

function createContext(document: DocumentState, scope: Scope): Context {
  const convertIn = (nodes: readonly Node[], changes?: Partial<Scope>): ElementContent[] =>
    convertNodes(nodes, createContext(document, { ...scope, ...changes }));
  return {
    document,
    scope,
    convert(nodes, changes) {
      const parts = convertIn(nodes, changes);
      return parts.some(isBlock) ? toParagraphs(parts) : parts;
    },
    convertBlocks: (nodes, changes) => toParagraphs(convertIn(nodes, changes)),
  };
}

function convertDocument(nodes: readonly Node[], language: string, labels: Map<string, Label>): Root {
  const context = createContext(
    {
      language,
      labels,
      counters: new Map(),
      colours: new Map(),
      listLabels: new Map(),
      footnotes: [],
      currentLabel: { number: '' },
      graphicsFolders: [],
      budget: MAX_NODES,
    },
    TOP_SCOPE,
  );
  return h(null, context.convertBlocks(nodes), listFootnotes(context));
}

export function parseToTree(source: string, language: string): Root {
  const { content } = parseMinimal(expandMacros(source));
  const labels = new Map<string, Label>();
  const tree = convertDocument(content, language, labels);
  // As in LaTeX, a second run resolves the references to later labels.
  return labels.size > 0 ? convertDocument(content, language, labels) : tree;
}
