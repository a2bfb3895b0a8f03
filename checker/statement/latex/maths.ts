/** Rewrites formulas for KaTeX, which knows neither the text's labels nor some of LaTeX's environments. */
import type { Node } from '@unified-latex/unified-latex-types';
import { printRaw } from '@unified-latex/unified-latex-util-print-raw';
import type { Element } from 'hast';
import { h } from 'hastscript';
import { createFormula } from '../tree/formula.js';
import { type Context, type Handler, type Handlers, mapHandlers, stepCounter } from './context.js';
import { Cursor, isMacro, isString, split } from './cursor.js';
import { QUANTITIES } from './quantities.js';

/** The environment of KaTeX's that shows each numbered one. */
const EQUATIONS = {
  equation: 'equation',
  multline: 'gather',
  gather: 'gather',
  align: 'align',
  flalign: 'align',
  eqnarray: 'align',
  alignat: 'alignat',
};

export function getEnvironmentName({ env }: { readonly env: string | Node }): string {
  return typeof env === 'string' ? env : printRaw(env);
}

function printQuantity(name: string, input: Cursor): string | undefined {
  return QUANTITIES.get(name)?.(() => printRaw(input.skip('o').readArgument()));
}

function printCommand(node: Node & { type: 'macro' }, input: Cursor, { document }: Context): string {
  const name = node.content;
  if (name === 'label') {
    document.labels.set(input.readRawArgument(), document.currentLabel);
    return '';
  }
  if (name === 'ref' || name === 'eqref') {
    const key = input.readRawArgument();
    const number = document.labels.get(key)?.number;
    if (number !== undefined) return name === 'ref' ? `\\text{${number}}` : `\\text{(${number})}`;
    return `\\${name}{${key}}`;
  }
  const quantity = printQuantity(name, input);
  // This works in \text too.
  return quantity === undefined ? printRaw(node) : `\\TextOrMath{$${quantity}$}{{${quantity}}}`;
}

function printMaths(nodes: readonly Node[], context: Context): string {
  const input = new Cursor(nodes);
  let tex = '';
  for (let node; (node = input.next());) {
    if (node.type === 'macro') tex += printCommand(node, input, context);
    else if (node.type === 'group') tex += `{${printMaths(node.content, context)}}`;
    else if (node.type === 'inlinemath') tex += `$${printMaths(node.content, context)}$`;
    else if (node.type === 'environment' || node.type === 'mathenv') {
      const name = getEnvironmentName(node).replace('tabular', 'array');
      const body = printMaths(node.content, context).replaceAll(/@\{[^{}]*\}/g, '');
      tex += `\\begin{${name}}${body}\\end{${name}}`;
    } else tex += printRaw(node);
  }
  return tex;
}

export function convertFormula(nodes: readonly Node[], isDisplay: boolean, context: Context): Element {
  // Setters use $$ to centre a picture.
  if (nodes.some((node) => isMacro(node, 'includegraphics'))) return h('center', context.convert(nodes));
  return createFormula(printMaths(nodes, context), isDisplay);
}

function printRow(row: readonly Node[], isNumbered: boolean, context: Context): string {
  const { document } = context;
  const tag = row.findIndex((node) => isMacro(node, 'tag'));
  if (tag >= 0) document.currentLabel = { number: new Cursor(row.slice(tag + 1)).skip('s').readRawArgument() };
  const isEmpty = row.every(({ type }) => type === 'whitespace');
  if (!isNumbered || tag >= 0 || isEmpty || row.some((node) => isMacro(node, 'nonumber', 'notag')))
    return printMaths(row, context);
  const number = String(stepCounter(document, 'equation'));
  document.currentLabel = { number };
  return `${printMaths(row, context)}\\tag{${number}}`;
}

function createEquations(target: string, name: string): Handler {
  return (input, context) => {
    const rows = split(input.readRest(), (node) => isMacro(node, '\\')).map((row, at, all) => {
      // eqnarray has a second & after the relation.
      const extra = name.startsWith('eqnarray') ? row.filter((node) => isString(node, '&'))[1] : undefined;
      const isNumbered = !name.endsWith('*') && (!/^(?:multline|equation)/.test(name) || at === all.length - 1);
      return printRow(
        row.filter((node) => node !== extra),
        isNumbered,
        context,
      );
    });
    return createFormula(`\\begin{${target}*}${rows.join('\\\\')}\\end{${target}*}`, true);
  };
}

export const MATHS_COMMANDS: Handlers = {
  ensuremath: (input, context) => convertFormula(input.readArgument(), false, context),
  ...Object.fromEntries(
    Array.from(QUANTITIES.keys(), (name) => [
      name,
      (input: Cursor) => createFormula(printQuantity(name, input) ?? '', false),
    ]),
  ),
};

export const MATHS_ENVIRONMENTS: Handlers = {
  ...mapHandlers(EQUATIONS, createEquations),
  ...mapHandlers(
    Object.fromEntries(Object.entries(EQUATIONS).map(([name, target]) => [`${name}*`, target])),
    createEquations,
  ),
  math: (input, context) => convertFormula(input.readRest(), false, context),
  displaymath: (input, context) => convertFormula(input.readRest(), true, context),
};
