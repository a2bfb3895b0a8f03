import type { Node } from '@unified-latex/unified-latex-types';
import type { Element, ElementContent } from 'hast';
import { h } from 'hastscript';
import { type Context, type Handler, type Handlers, mapHandlers, shareHandler } from './context.js';
import { Cursor, isMacro, isString, split, toRawText } from './cursor.js';
import { readColour } from './formatting.js';

const MAX_SPAN = 100;
const RULES = ['hline', 'cline', 'toprule', 'midrule', 'bottomrule', 'hhline'];
const ALIGNMENTS = new Map(Object.entries({ c: 'center', C: 'center', r: 'right', R: 'right', S: 'right' }));

/** The arguments before the columns. */
const TABLES = { tabular: 'o', longtable: 'o', 'tabular*': 'mo', tabularx: 'mo', tabulary: 'mo' };

function readSpan(input: Cursor): number {
  return Math.max(1, Math.min(MAX_SPAN, Number.parseInt(input.readRawArgument()) || 1));
}

/** The letter of each column in a specification such as `|l|*{3}{c}p{2cm}|`. */
function listColumns(specification: readonly Node[]): string[] {
  const input = new Cursor(specification);
  const columns: string[] = [];
  for (let node; columns.length < MAX_SPAN && (node = input.next());) {
    if (node.type !== 'string') continue;
    columns.push(...(node.content.match(/[a-z]/gi) ?? []));
    if (!node.content.endsWith('*')) continue;
    const count = readSpan(input);
    const repeated = listColumns(input.readArgument());
    columns.push(...Array.from({ length: count }, () => repeated).flat());
  }
  return columns.slice(0, MAX_SPAN);
}

/** The commands that set a property of the cell around them. */
function applyCellCommands(nodes: readonly Node[], cell: Element, row: Element, context: Context): Node[] {
  const input = new Cursor(nodes);
  const content: Node[] = [];
  const { properties } = cell;
  for (let node; (node = input.next());) {
    const name = node.type === 'macro' ? node.content.replace(/^multicol$/, 'multicolumn') : '';
    if (name === 'cellcolor') properties.bgColor = readColour(input, context);
    else if (name === 'rowcolor') row.properties.bgColor = readColour(input, context);
    else if (name === 'multicolumn' || name === 'multirow') {
      properties[name === 'multirow' ? 'rowSpan' : 'colSpan'] = readSpan(input.skip('o'));
      const [letter = ''] = listColumns(input.skip('o').readArgument());
      if (name === 'multicolumn') properties.align = ALIGNMENTS.get(letter);
      content.push({ type: 'group', content: applyCellCommands(input.skip('o').readArgument(), cell, row, context) });
    } else content.push(node);
  }
  return content;
}

function isBlank(parts: readonly ElementContent[]): boolean {
  return parts.every((part) => part.type === 'text' && part.value.trim() === '');
}

function convertRows(nodes: readonly Node[], columns: readonly string[], context: Context): Element[] {
  /** For each column, the first row that no cell from above reaches. */
  const freeFrom: number[] = [];
  return split(nodes, (node) => isMacro(node, '\\', 'tabularnewline')).flatMap((line, at) => {
    const input = new Cursor(line);
    if (at > 0) input.skipBreakOptions();
    const row = h('tr');
    let column = 0;
    const cells = split(input.readRest(), (node) => isString(node, '&'));
    for (const source of cells) {
      const cell = h('td', { align: ALIGNMENTS.get(columns[column] ?? '') });
      cell.children = context.convert(applyCellCommands(source, cell, row, context), { float: 'table' });
      const { colSpan = 1, rowSpan = 1 } = cell.properties as Partial<Record<string, number>>;
      const isEmpty = isBlank(cell.children);
      // A line without a cell has only rules.
      if (isEmpty && cells.length === 1) return [];
      if (!isEmpty || (freeFrom[column] ?? 0) <= at) row.children.push(cell);
      for (const end = column + colSpan; column < end; column++)
        freeFrom[column] = Math.max(freeFrom[column] ?? 0, at + rowSpan);
    }
    return row;
  });
}

function createTable(signature: string): Handler {
  return (input, context) => {
    const specification = input.skip(signature).readArgument();
    const content = input.readRest();
    const hasRules = toRawText(specification).includes('|') || content.some((node) => isMacro(node, ...RULES));
    return h(hasRules ? 'table' : 'table.unruled', [
      h('tbody', convertRows(content, listColumns(specification), context)),
    ]);
  };
}

export const TABLE_COMMANDS: Handlers = shareHandler('makecell thead shortstack', (input, { convert }) =>
  convert(input.skip('o').readArgument()),
);

export const TABLE_ENVIRONMENTS: Handlers = mapHandlers(TABLES, createTable);
