import stringWidth from 'fast-string-width';
import { spellInvisible } from '../../generators/base/tokens.js';
import type { Style } from './style.js';
import { printable, table } from './text.js';

function linesOf(text: string): string[] {
  return printable(spellInvisible(text)).replaceAll('\t', ' ').trimEnd().split('\n');
}

function normalizeSpaces(line = ''): string {
  return line.trim().replaceAll(/ +/g, ' ');
}

/** An answer and an output in two columns, with "|" where they differ. Undefined if they are too wide for that. */
export function sideBySide(expected: string, got: string, { paint, width }: Style): string[] | undefined {
  const left = linesOf(expected);
  const right = linesOf(got);
  const rows = Array.from({ length: Math.max(left.length, right.length) }, (_, at) => [
    paint.dim(`${at + 1}`),
    left[at] ?? '',
    normalizeSpaces(left[at]) === normalizeSpaces(right[at]) ? ' ' : paint.red('|'),
    right[at] ?? '',
  ]);
  const lines = table([['line', 'expected', '', 'output'].map(paint.dim), ...rows], [0]);
  return lines.every((line) => stringWidth(line) <= width - 2) ? ['', ...lines] : undefined;
}
