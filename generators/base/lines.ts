type Value = string | number | bigint;

/** An input or an answer: its text, a single value, or its lines, each a value or a list of values. */
export type Lines = Value | readonly (Value | readonly Value[])[];

function formatValue(value: unknown): string {
  if (typeof value === 'string' || typeof value === 'bigint') return String(value);
  if (typeof value !== 'number') {
    throw new TypeError(
      `expected a string, a number, a bigint or a list of lines, got ${value === null ? 'null' : typeof value}`,
    );
  }
  if (!(Math.abs(value) <= Number.MAX_SAFE_INTEGER)) {
    throw new RangeError(`the number ${value} is not exact; use a bigint from 2^53 up`);
  }
  return String(value);
}

/** The text, which ends in a line break unless it is empty. */
export function linesToText(lines: unknown): string {
  if (Array.isArray(lines)) {
    return lines
      .map((line) => `${Array.isArray(line) ? line.map(formatValue).join(' ') : formatValue(line)}\n`)
      .join('');
  }
  const text = formatValue(lines);
  return text === '' || text.endsWith('\n') ? text : `${text}\n`;
}
