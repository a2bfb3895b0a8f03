import type { Style } from './style.js';

export const LABEL_WIDTH = 10;

/** A label, with lines beside it. */
export function formatLabelled(label: string, lines: readonly string[], { paint }: Style): string[] {
  const shown = lines.length === 1 && lines[0] === '' ? [paint.dim('(nothing)')] : lines;
  return shown.map((line, index) => (paint.dim((index === 0 ? label : '').padEnd(LABEL_WIDTH)) + line).trimEnd());
}
