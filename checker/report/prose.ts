/** Lays out a parsed statement for a terminal. */
import stringWidth from 'fast-string-width';
import type { Element, Nodes, Parents, RootContent } from 'hast';
import { wrapAnsi } from 'fast-wrap-ansi';
import { displayPath } from '../base/paths.js';
import { formatFormula, formatSubscript, formatSuperscript } from './maths.js';
import type { Style } from './style.js';
import { indent, oneLine, printable } from './text.js';

const MAX_WIDTH = 120;
const MIN_WIDTH = 20;
const BLOCK = /^(?:h\d|hr|p|div|pre|[uod]l|d[td]|table|center|figure|figcaption|blockquote|section|details|summary)$/;

type Lines = string[];

function hasClass({ properties }: Element, name: string): boolean {
  return String(properties.className) === name;
}

function isBlock(node: RootContent): node is Element {
  return (
    node.type === 'element' &&
    (BLOCK.test(node.tagName) || hasClass(node, 'display-math') || node.children.some(isBlock))
  );
}

function getText(node: Nodes): string {
  if (node.type === 'text') return node.value;
  return 'children' in node ? node.children.map(getText).join('') : '';
}

function findAll({ children }: Parents, name: RegExp): Element[] {
  return children.flatMap((child) => {
    if (child.type !== 'element') return [];
    return name.test(child.tagName) ? child : findAll(child, name);
  });
}

function formatFigure({ properties: { src, alt } }: Element): string {
  const place = String(src).startsWith('data:') ? '' : displayPath(String(src));
  return `[figure: ${oneLine([alt, place].filter(Boolean).join(', '))}]`;
}

function formatInline(node: RootContent, style: Style): string {
  if (node.type === 'text') return printable(node.value.replaceAll(/[ \t\r\n]+/g, ' '));
  if (node.type !== 'element') return '';
  const { paint } = style;
  const gap = node.data?.gap;
  if (gap)
    return paint.yellow(
      `[${oneLine(`cannot show ${gap.kind.replace('-', ' ')} ${gap.name}`.replaceAll(/\s+/g, ' ').trim())}]`,
    );
  if (hasClass(node, 'inline-math')) return printable(formatFormula(node));
  const text = node.children.map((child) => formatInline(child, style)).join('');
  const { href, checked } = node.properties;
  switch (node.tagName) {
    case 'br':
      return '\n';
    case 'img':
      return paint.dim(formatFigure(node));
    case 'b':
    case 'strong':
      return paint.bold(text);
    case 'i':
    case 'em':
      return paint.italic(text);
    case 'del':
      return paint.isColorSupported ? paint.strikethrough(text) : `~~${text}~~`;
    case 'code':
      return paint.cyan(getText(node).includes('  ') ? printable(getText(node)).replaceAll(' ', '\u00a0') : text);
    case 'sub':
      return formatSubscript(text);
    case 'sup':
      return findAll(node, /^a$/).length > 0 ? `[${text}]` : formatSuperscript(text);
    case 'input':
      return checked ? '[x]' : '[ ]';
    case 'a':
      return typeof href !== 'string' || href.startsWith('#') || href === text
        ? text
        : `${text} (${oneLine(displayPath(href))})`;
    default:
      return text;
  }
}

function wrap(text: string, width: number): Lines {
  if (text.trim() === '') return [];
  // These scripts have no spaces to break at.
  const isUnspaced = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/u.test(text);
  return wrapAnsi(text.replaceAll(/ +/g, ' ').trim(), Math.max(MIN_WIDTH, width), { hard: isUnspaced }).split('\n');
}

function narrow(style: Style, by: number): Style {
  return { ...style, width: style.width - by };
}

function formatList(list: Element, style: Style): Lines {
  return findAll(list, /^li$/).flatMap((item, at) => {
    const usual = list.tagName === 'ol' ? `${Number(list.properties.start ?? 1) + at}.` : '-';
    const label = `${oneLine(String(item.properties.dataLabel ?? usual))} `;
    const margin = stringWidth(label);
    const [first = '', ...rest] = formatBlocks(item, narrow(style, margin));
    return [label + first, ...indent(rest, ' '.repeat(margin))];
  });
}

/** Each column is as wide as its longest cell. The widest is wrapped if the table would not fit. */
function formatTable(table: Element, style: Style): Lines {
  const rows = findAll(table, /^tr$/).map((row) =>
    findAll(row, /^t[dh]$/).flatMap((cell) => {
      const text = formatBlocks(cell, { ...style, width: Infinity }).join('\n');
      const spanned = Math.min(100, Math.max(0, Number(cell.properties.colSpan ?? 1) - 1 || 0));
      return [cell.tagName === 'th' ? style.paint.bold(text) : text, ...Array<string>(spanned).fill('')];
    }),
  );
  const widths: number[] = [];
  for (const row of rows)
    for (const [at, cell] of row.entries())
      widths[at] = Math.max(widths[at] ?? 0, ...cell.split('\n').map((line) => stringWidth(line)));
  const widest = Math.max(0, ...widths);
  const excess = widths.reduce((sum, width) => sum + width + 2, 0) - style.width;
  if (excess > 0) widths[widths.indexOf(widest)] = Math.max(MIN_WIDTH, widest - excess);
  const lines = rows.flatMap((row) => {
    const cells = row.map((cell, at) => wrap(cell, widths[at] ?? 0));
    return Array.from({ length: Math.max(0, ...cells.map(({ length }) => length)) }, (_, line) =>
      cells
        .map(
          (cell, at) => (cell[line] ?? '') + ' '.repeat(Math.max(0, (widths[at] ?? 0) - stringWidth(cell[line] ?? ''))),
        )
        .join('  ')
        .trimEnd(),
    );
  });
  return indent([...findAll(table, /^caption$/).flatMap((caption) => formatBlocks(caption, style)), ...lines]);
}

function formatBlock(block: Element, style: Style): Lines {
  if (hasClass(block, 'display-math')) return indent(wrap(printable(formatFormula(block)), style.width - 4), '    ');
  switch (block.tagName) {
    case 'pre':
      return indent(printable(getText(block)).trimEnd().split('\n'), hasClass(block, 'plain') ? '' : '    ');
    case 'ul':
    case 'ol':
      return formatList(block, style);
    case 'table':
      return formatTable(block, style);
    case 'hr':
      return ['---'];
    case 'blockquote':
      return formatBlocks(block, narrow(style, 2)).map((line) => `> ${line}`.trimEnd());
    default:
      return formatBlocks(block, style).map((line) =>
        /^(?:h\d|summary)$/.test(block.tagName) ? style.paint.bold(line) : line,
      );
  }
}

/** A blank line separates blocks. */
function formatBlocks({ children }: Parents, style: Style): Lines {
  const parts: (Lines | string)[] = [];
  for (const child of children) {
    if (isBlock(child)) parts.push(formatBlock(child, style));
    else parts.push((typeof parts.at(-1) === 'string' ? String(parts.pop()) : '') + formatInline(child, style));
  }
  const blocks = parts.map((part) => (typeof part === 'string' ? wrap(part, style.width) : part));
  return blocks.flatMap((lines) => (lines.length > 0 ? ['', ...lines] : [])).slice(1);
}

export function proseLines(tree: Parents, style: Style): Lines {
  return formatBlocks(tree, { ...style, width: Math.min(MAX_WIDTH, style.width) });
}
