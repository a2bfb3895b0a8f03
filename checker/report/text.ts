/** Escapes, truncates and aligns untrusted text for a terminal. */
import stringWidth from 'fast-string-width';

// Controls, the invisible characters that reorder or hide text, and what XML may not hold.
const UNSAFE =
  /(?![\n\t])[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\u061c\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff\ufffe\uffff]/gu;

function escapeCharacter(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
}

/** Escapes every character that could control a terminal. */
export function printable(text: string): string {
  return text.replaceAll('\r\n', '\n').replaceAll(UNSAFE, escapeCharacter);
}

/** As `printable`, for a name or a cell, where a line break could forge another line. */
export function oneLine(text: string): string {
  return printable(text).replaceAll(/[\n\t]/g, escapeCharacter);
}

/** JSON leaves some controls unescaped, and it is often printed to a terminal. */
export function jsonLine(value: unknown): string {
  return JSON.stringify(value).replaceAll(UNSAFE, escapeCharacter);
}

export function clip(line: string, width: number): string {
  if (line.length * 2 <= width || stringWidth(line) <= width) return line;
  const letters = Array.from(line).slice(0, Math.max(0, width - 3));
  while (letters.length > 0 && stringWidth(letters.join('')) > width - 3) letters.pop();
  return `${letters.join('')}...`;
}

/** As `clip`, but it keeps the end too. */
export function clipMiddle(line: string, width: number): string {
  if (clip(line.slice(0, 2 * width), width) === line) return line;
  const end = Array.from(line.slice(-width))
    .slice(-Math.floor(width / 6))
    .join('');
  return `${clip(line.slice(0, 2 * width), width - stringWidth(end))}${end}`;
}

/** The first lines of a text, each clipped to the width. */
export function excerpt(text: string, maxLines: number, width: number): string[] {
  const lines = printable(text).trimEnd().split('\n');
  return [...lines.slice(0, maxLines).map((line) => clip(line, width)), ...(lines.length > maxLines ? ['...'] : [])];
}

/** Like `excerpt`, but keeps the last lines too, which hold the cause of a crash. */
export function excerptBothEnds(text: string, linesEach: number, width: number): string[] {
  const lines = printable(text).trimEnd().split('\n');
  const kept =
    lines.length > 2 * linesEach + 1 ? [...lines.slice(0, linesEach), '...', ...lines.slice(-linesEach)] : lines;
  return kept.map((line) => clip(line, width));
}

/** Rows as aligned lines. The columns in `rightAligned` hold numbers. */
export function table(rows: readonly (readonly string[])[], rightAligned: readonly number[] = []): string[] {
  const widths: number[] = [];
  for (const row of rows)
    row.forEach((cell, column) => (widths[column] = Math.max(widths[column] ?? 0, stringWidth(cell))));
  const pad = (cell: string, column: number): string => {
    const space = ' '.repeat((widths[column] ?? 0) - stringWidth(cell));
    return rightAligned.includes(column) ? space + cell : cell + space;
  };
  return rows.map((row) => row.map(pad).join('  ').trimEnd());
}

export function indent(lines: readonly string[], by = '  '): string[] {
  return lines.map((line) => (line === '' ? line : by + line));
}

export function pluralize(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}
