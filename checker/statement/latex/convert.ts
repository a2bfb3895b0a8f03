/**
 * The parser's own converter to HTML is not used, since it changes what a statement says: it joins the hyphens of
 * \texttt{--}, and garbles the text after \%.
 */
import type { Environment, Macro, Node } from '@unified-latex/unified-latex-types';
import { expandMacrosExcludingDefinitions, listNewcommands } from '@unified-latex/unified-latex-util-macros';
import { getParser } from '@unified-latex/unified-latex-util-parse';
import { printRaw } from '@unified-latex/unified-latex-util-print-raw';
import type { ElementContent, Root } from 'hast';
import { findAndReplace } from 'hast-util-find-and-replace';
import { toString } from 'hast-util-to-string';
import { h } from 'hastscript';
import { createFormula } from '../formula.js';
import {
  ACCENTS,
  ENVIRONMENTS,
  HEADINGS,
  LIGATURES,
  SIGNATURES,
  IGNORED,
  SWITCHES,
  SYMBOLS,
  WRAPPERS,
} from './commands.js';

// How many levels of nested \newcommand definitions are expanded.
const MAX_MACRO_DEPTH = 3;
const BLOCK = /^(h\d|p|div|pre|ul|ol|table|center|figure|figcaption|blockquote)$/;
const LIGATURE = new RegExp([...LIGATURES.keys()].join('|'), 'g');

function createText(value: string): ElementContent {
  return { type: 'text', value };
}

function isMacro(node: Node | undefined, ...names: string[]): node is Macro {
  return node?.type === 'macro' && names.includes(node.content);
}

function isBlank(node: ElementContent): boolean {
  return node.type === 'text' && node.value.trim() === '';
}

function split(nodes: readonly Node[], isSeparator: (node: Node) => boolean): Node[][] {
  const parts: Node[][] = [[]];
  for (const node of nodes) {
    if (isSeparator(node)) parts.push([]);
    else parts.at(-1)?.push(node);
  }
  return parts;
}

/** Counted from the end, since optional arguments come first. */
function getArgument({ args = [] }: Macro, fromEnd = 1): Node[] {
  return args.at(-fromEnd)?.content ?? [];
}

function createImage(file: Node[]): ElementContent {
  return h('img', { src: printRaw(file).trim() });
}

function convertMacro(macro: Macro): ElementContent[] {
  const name = macro.content;
  const convertLastArgument = (): ElementContent[] => convertInline(getArgument(macro));
  if (IGNORED.has(name)) return [];
  if (HEADINGS.has(name)) return [h('h2', HEADINGS.get(name))];
  if (WRAPPERS.has(name)) return [h(WRAPPERS.get(name) ?? '', convertLastArgument())];
  if (ACCENTS.has(name)) {
    const letters = toString(h(null, convertLastArgument()));
    return [createText(letters === '' ? name : letters.replace(/^./u, `$&${ACCENTS.get(name) ?? ''}`).normalize())];
  }
  switch (name) {
    case '\\':
    case 'newline':
      return [h('br')];
    case 'includegraphics':
      return [createImage(getArgument(macro))];
    case 'illustration':
      return [h('figure', createImage(getArgument(macro, 2)), h('figcaption', convertLastArgument()))];
    case 'epigraph':
      return [h('blockquote', h('p', convertInline(getArgument(macro, 2))), h('p', convertLastArgument()))];
    case 'footnote':
      return [h('small', ' (', convertLastArgument(), ')')];
    case 'url':
      return [h('a', { href: printRaw(getArgument(macro)) }, printRaw(getArgument(macro)))];
    case 'href':
      return [h('a', { href: printRaw(getArgument(macro, 2)) }, convertLastArgument())];
    case 'item': {
      const label: Node = { type: 'macro', content: 'textbf', args: macro.args?.slice(-3, -2) };
      return [
        h('li', convertBlocks(getArgument(macro, 3).length > 0 ? [label, ...getArgument(macro)] : getArgument(macro))),
      ];
    }
    default:
      // Show an unknown command as text, so that the reader can tell that something is missing.
      return macro.args
        ? convertLastArgument()
        : [createText(SYMBOLS.get(name) ?? (/^\W$|^_$/.test(name) ? name : `\\${name} `))];
  }
}

function convertTable(nodes: readonly Node[]): ElementContent {
  const rows = split(nodes, (node) => isMacro(node, '\\'))
    .filter((row) => !convertInline(row).every(isBlank))
    .map((row) =>
      split(row, (node) => node.type === 'string' && node.content === '&').map((cell) => {
        const wide = cell.find((node) => isMacro(node, 'multicolumn'));
        return h('td', { colSpan: wide && printRaw(getArgument(wide, 3)) }, convertInline(cell));
      }),
    );
  return h('table', [
    h(
      'tbody',
      rows.map((cells) => h('tr', cells)),
    ),
  ]);
}

function convertEnvironment({ env, content }: Environment): ElementContent[] {
  const tag = ENVIRONMENTS.get(env) ?? 'div';
  if (IGNORED.has(env)) return [];
  if (env.startsWith('tabular')) return [convertTable(content)];
  if (env === 'lstlisting') return [h('pre', printRaw(content).replace(/^\r?\n/, ''))];
  if (tag === 'ul' || tag === 'ol') return [h(tag, convertInline(content))];
  return [h(tag, HEADINGS.has(env) ? h('h2', HEADINGS.get(env)) : [], convertBlocks(content))];
}

function convertNode(node: Node): ElementContent[] {
  switch (node.type) {
    case 'string':
      return [createText(node.content.replaceAll('~', '\u00a0'))];
    case 'whitespace':
    case 'parbreak':
      return [createText(' ')];
    case 'comment':
      return node.leadingWhitespace ? [createText(' ')] : [];
    case 'inlinemath':
    case 'displaymath':
      return [createFormula(printRaw(node.content), node.type === 'displaymath')];
    case 'mathenv':
      return [createFormula(printRaw(node), true)];
    case 'verb':
      return [h('code', node.content)];
    case 'verbatim':
      return IGNORED.has(node.env) ? [] : [h('pre', node.content.replace(/^\r?\n/, ''))];
    case 'macro':
      return convertMacro(node);
    case 'environment':
      return convertEnvironment(node);
    default:
      return convertInline(node.content);
  }
}

function convertInline(nodes: readonly Node[]): ElementContent[] {
  const parts: ElementContent[] = [];
  for (const [at, node] of nodes.entries()) {
    const before = nodes[at - 1];
    // TeX drops the space that ends a command's name.
    if (node.type === 'whitespace' && before?.type === 'macro' && !before.args && /^[a-z]/i.test(before.content))
      continue;
    const tag = node.type === 'macro' && SWITCHES.get(node.content);
    if (tag)
      return [...parts, h(tag, convertInline(nodes.slice(nodes[at + 1]?.type === 'whitespace' ? at + 2 : at + 1)))];
    for (const part of convertNode(node)) {
      const previous = parts.at(-1);
      if (previous?.type === 'text' && part.type === 'text') previous.value += part.value;
      else parts.push(part);
    }
  }
  return parts;
}

/** Like `convertInline`, but wraps the text between block elements in paragraphs. */
function convertBlocks(nodes: readonly Node[]): ElementContent[] {
  return split(nodes, (node) => node.type === 'parbreak' || isMacro(node, 'par')).flatMap((stretch) => {
    const made: ElementContent[] = [];
    let paragraph: ElementContent[] | undefined;
    for (const part of convertInline(stretch)) {
      if (part.type === 'element' && BLOCK.test(part.tagName)) {
        made.push(part);
        paragraph = undefined;
      } else if (paragraph) paragraph.push(part);
      else if (!isBlank(part)) {
        paragraph = [part];
        made.push({ ...h('p'), children: paragraph });
      }
    }
    return made;
  });
}

export function parseToTree(source: string): Root {
  const defined = listNewcommands(getParser(SIGNATURES).parse(source));
  const signatures = Object.fromEntries(defined.map(({ name, signature }) => [name, { signature }]));
  const parsed = getParser({ ...SIGNATURES, macros: { ...SIGNATURES.macros, ...signatures } }).parse(source);
  for (let depth = 0; depth < MAX_MACRO_DEPTH; depth++) expandMacrosExcludingDefinitions(parsed, defined);
  const tree = h(null, convertBlocks(parsed.content));
  findAndReplace(tree, [LIGATURE, (letters: string) => LIGATURES.get(letters)], { ignore: ['code', 'pre', 'span'] });
  return tree;
}
