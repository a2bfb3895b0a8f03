/** Compares the whitespace before a token, for the comparisons in which it counts. */
import { isSpace, quoteToken } from '../../../generators/base/tokens.js';
import { type Message, msg } from '../../i18n/message.js';
import type { Comparison } from '../../problem/check.js';
import { END, NEWLINE, type Scanner } from './scanner.js';

const CARRIAGE_RETURN = 13;
const SPACING_COUNTS = msg('spacing counts');
const LINE_BREAKS_COUNT = msg('line breaks count');

function isBlank(byte: number): boolean {
  return byte !== NEWLINE && isSpace(byte);
}

function describeByte(byte: number): Message {
  if (byte === END) return msg('the end');
  return isSpace(byte) ? quoteToken(String.fromCharCode(byte)) : msg('a token');
}

function describeMismatch(line: number, rule: Message, expected: number, found: number): Message {
  return msg('line {line}: {rule} here: expected {expected}, found {found}', {
    line,
    rule,
    expected: describeByte(expected),
    found: describeByte(found),
  });
}

function compareAllSpacing(output: Scanner, answer: Scanner): Message | undefined {
  while (isSpace(answer.peek()) || isSpace(output.peek())) {
    if (answer.peek() !== output.peek())
      return describeMismatch(output.line, SPACING_COUNTS, answer.peek(), output.peek());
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

function compareLineSpacing(output: Scanner, answer: Scanner, mode: Comparison['lineByLine']): Message | undefined {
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
      return describeMismatch(line, LINE_BREAKS_COUNT, expectedNext, foundNext);
    }
    const differs = [expected, found].some((byte) => isBlank(byte) && !(lineEnds > 0 && byte === CARRIAGE_RETURN));
    if (differs && (mode === 'verbatim' || (mode === 'trimmed' && lineEnds === 0)))
      return describeMismatch(line, SPACING_COUNTS, expected, found);
    if (expectedNext !== NEWLINE || foundNext !== NEWLINE) return undefined;
    answer.skip();
    output.skip();
  }
}

/** Why the whitespace at which both scanners stand does not match, if it does not. They may be left inside it. */
export function compareSpacing(output: Scanner, answer: Scanner, comparison: Comparison): Message | undefined {
  if (comparison.spaceSensitive) return compareAllSpacing(output, answer);
  return comparison.lineByLine && compareLineSpacing(output, answer, comparison.lineByLine);
}
