/** Compares the whitespace before a token, for the comparisons in which it counts. */
import { isSpace, quoteToken } from '../../../generators/base/tokens.js';
import type { Comparison } from '../../problem/check.js';
import { END, NEWLINE, type Scanner } from './scanner.js';

const CARRIAGE_RETURN = 13;

function isBlank(byte: number): boolean {
  return byte !== NEWLINE && isSpace(byte);
}

function describeByte(byte: number): string {
  if (byte === END) return 'the end';
  return isSpace(byte) ? quoteToken(String.fromCharCode(byte)) : 'a token';
}

function describeMismatch(line: number, what: string, expected: number, found: number): string {
  return `line ${line}: ${what} here: expected ${describeByte(expected)}, found ${describeByte(found)}`;
}

function compareAllSpacing(output: Scanner, answer: Scanner): string | undefined {
  while (isSpace(answer.peek()) || isSpace(output.peek())) {
    if (answer.peek() !== output.peek())
      return describeMismatch(output.line, 'spacing counts', answer.peek(), output.peek());
    answer.skip();
    output.skip();
  }
  return undefined;
}

/** Returns the byte that follows them. */
function skipBlanks(scanner: Scanner): number {
  while (isBlank(scanner.peek())) scanner.skip();
  return scanner.peek();
}

function compareLineSpacing(output: Scanner, answer: Scanner, mode: Comparison['lineByLine']): string | undefined {
  for (;;) {
    while (isBlank(answer.peek()) && answer.peek() === output.peek()) {
      answer.skip();
      output.skip();
    }
    const { line } = output;
    const expected = answer.peek();
    const found = output.peek();
    const expectedNext = skipBlanks(answer);
    const foundNext = skipBlanks(output);
    const lineEnds = [expectedNext, foundNext].filter((byte) => byte === NEWLINE || byte === END).length;
    if (lineEnds === 1) {
      output.skipSpaces();
      answer.skipSpaces();
      // Missing or extra tokens are the caller's to report.
      if (output.peek() === END || answer.peek() === END) return undefined;
      return describeMismatch(line, 'line breaks count', expectedNext, foundNext);
    }
    const differs = [expected, found].some((byte) => isBlank(byte) && !(lineEnds > 0 && byte === CARRIAGE_RETURN));
    if (differs && (mode === 'verbatim' || (mode === 'trimmed' && lineEnds === 0)))
      return describeMismatch(line, 'spacing counts', expected, found);
    if (expectedNext !== NEWLINE || foundNext !== NEWLINE) return undefined;
    answer.skip();
    output.skip();
  }
}

/** Why the whitespace at which both scanners stand does not match, if it does not. They may be left inside it. */
export function compareSpacing(output: Scanner, answer: Scanner, comparison: Comparison): string | undefined {
  if (comparison.spaceSensitive) return compareAllSpacing(output, answer);
  return comparison.lineByLine && compareLineSpacing(output, answer, comparison.lineByLine);
}
