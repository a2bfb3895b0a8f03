/** Compares an output with its answer token by token, as the ICPC default output validator does, on streams of bytes. */
import { FLOAT, quoteToken } from '../../../generators/base/tokens.js';
import { type Content, haveSameBytes } from '../../base/content.js';
import { formatEnglish, joinSentences, type Message, msg } from '../../i18n/message.js';
import type { Comparison } from '../../problem/check.js';
import type { Place } from '../../tools/protocols/protocol.js';
import { END, PIECE_BYTES, Scanner } from './scanner.js';
import { compareSpacing } from './spacing.js';

const CONTEXT_BYTES = 20;
/** Reals that agree to this absolute or relative error suggest that the problem lacks its tolerance. */
const NEARLY: Comparison = { absoluteTolerance: 1e-3, relativeTolerance: 1e-3 };

export interface Mismatch {
  readonly message: Message;
  readonly place: Place;
}

function toLowerCase(byte = 0): number {
  return byte >= 65 && byte <= 90 ? byte + 32 : byte;
}

/** Where the two pieces first differ, or -1. */
function findFirstDifference(output: Scanner, answer: Scanner, { caseSensitive }: Comparison): number {
  const shared = Math.min(output.length, answer.length);
  for (let at = 0; at < shared; at++) {
    const got = output.piece[at];
    const expected = answer.piece[at];
    if (got !== expected && (caseSensitive || toLowerCase(got) !== toLowerCase(expected))) return at;
  }
  return output.length === answer.length ? -1 : shared;
}

function parseNumber(scanner: Scanner): number {
  const text = scanner.text(0, 'latin1');
  return scanner.length < PIECE_BYTES && FLOAT.test(text) ? Number(text) : NaN;
}

function hasTolerance({ absoluteTolerance, relativeTolerance }: Comparison): boolean {
  return absoluteTolerance !== undefined || relativeTolerance !== undefined;
}

function isCloseEnough(output: Scanner, answer: Scanner, comparison: Comparison): boolean {
  if (!hasTolerance(comparison)) return false;
  const { absoluteTolerance, relativeTolerance } = comparison;
  const expected = parseNumber(answer);
  const error = Math.abs(parseNumber(output) - expected);
  return (
    Number.isFinite(error) &&
    (error <= (absoluteTolerance ?? 0) || error <= (relativeTolerance ?? 0) * Math.abs(expected))
  );
}

const TOLERANCE_HINT = msg('The numbers nearly agree; if the problem allows an error, give it with --tolerance');

function mayLackTolerance(output: Scanner, answer: Scanner, comparison: Comparison): boolean {
  const isNear = !hasTolerance(comparison) && isCloseEnough(output, answer, NEARLY);
  return isNear && /[.e]/i.test(output.text() + answer.text());
}

function areSameYesOrNo(output: Scanner, answer: Scanner): boolean {
  const word = answer.length <= 'yes'.length ? answer.text().toLowerCase() : '';
  return (word === 'yes' || word === 'no') && findFirstDifference(output, answer, {}) < 0;
}

/** The start of the UTF-8 character that holds this byte of the piece. */
function findCharacterStart({ piece, length }: Scanner, at: number): number {
  let start = at;
  while (start > Math.max(0, at - 3) && start < length && ((piece[start] ?? 0) & 0xc0) === 0x80) start--;
  return start;
}

/** The offset of this byte of the piece, or of the token's last byte if it ends before that. */
function findOffset({ offset, length }: Scanner, at: number): number {
  return offset - length + Math.min(at, length - 1);
}

/** Compares one token. A long one is shown from just before its first difference. */
function compareToken(output: Scanner, answer: Scanner, comparison: Comparison): Mismatch | undefined {
  for (let before = 0; ; before += PIECE_BYTES) {
    output.readPiece();
    answer.readPiece();
    const at = findFirstDifference(output, answer, comparison);
    if (at < 0 && output.length === PIECE_BYTES) continue;
    if (at < 0 || (before === 0 && isCloseEnough(output, answer, comparison))) return undefined;
    if (before === 0 && comparison.yesNoInAnyCase && areSameYesOrNo(output, answer)) return undefined;
    const from = at > 1.5 * CONTEXT_BYTES ? findCharacterStart(answer, at - CONTEXT_BYTES) : 0;
    const quote = (scanner: Scanner): string => quoteToken((before + from > 0 ? '...' : '') + scanner.text(from));
    const tokens = { expected: quote(answer), found: quote(output) };
    const message =
      before + from > 0
        ? msg('expected {expected}, found {found} (from byte {byte} of the token)', {
            ...tokens,
            byte: before + at + 1,
          })
        : msg('expected {expected}, found {found}', tokens);
    return {
      message:
        before === 0 && mayLackTolerance(output, answer, comparison) ? joinSentences(message, TOLERANCE_HINT) : message,
      place: { output: findOffset(output, at), answer: findOffset(answer, at) },
    };
  }
}

function quoteNextToken(scanner: Scanner): string {
  scanner.readPiece();
  return quoteToken(scanner.text());
}

function compareTokens(output: Scanner, answer: Scanner, comparison: Comparison): Mismatch | undefined {
  const locate = (): Place => ({ output: output.offset, answer: answer.offset });
  let line = 0;
  for (let token = 1; ; token++) {
    const spacing = compareSpacing(output, answer, comparison);
    if (spacing) return { place: locate(), message: spacing };
    output.skipSpaces();
    answer.skipSpaces();
    if (answer.peek() === END) {
      return output.peek() === END
        ? undefined
        : {
            place: locate(),
            message: msg('line {line}: extra output after the answer: {found}', {
              line: output.line,
              found: quoteNextToken(output),
            }),
          };
    }
    if (output.peek() === END) {
      const place = locate();
      const expected = quoteNextToken(answer);
      return {
        place,
        message:
          line === 0
            ? msg('the output is empty: expected {expected}', { expected })
            : msg('the output ends early, after line {line}: expected {expected}', { line, expected }),
      };
    }
    if (output.line !== line) {
      line = output.line;
      token = 1;
    }
    const mismatch = compareToken(output, answer, comparison);
    if (!mismatch) continue;
    const { place, message: reason } = mismatch;
    return {
      place,
      message:
        token > 1
          ? msg('line {line}, token {token}: {reason}', { line, token, reason })
          : msg('line {line}: {reason}', { line, reason }),
    };
  }
}

function scanForMismatch(output: Content, answer: Content, comparison: Comparison): Mismatch | undefined {
  const scanners = [new Scanner(output), new Scanner(answer)] as const;
  try {
    return compareTokens(...scanners, comparison);
  } finally {
    for (const scanner of scanners) scanner.close();
  }
}

/** Why and where the output does not match the answer, if it does not. */
export function findMismatch(output: Content, answer: Content, comparison: Comparison): Mismatch | undefined {
  if (haveSameBytes(output, answer)) return undefined;
  const mismatch = scanForMismatch(output, answer, comparison);
  if (mismatch === undefined || !comparison.caseSensitive) return mismatch;
  if (scanForMismatch(output, answer, { ...comparison, caseSensitive: false }) !== undefined) return mismatch;
  const hint = msg('It differs only in letter case, which counts here without --ignore-case');
  return { ...mismatch, message: joinSentences(mismatch.message, hint) };
}

/** Why the output does not match the answer, if it does not. */
export function compare(output: Content, answer: Content, comparison: Comparison): string | undefined {
  const mismatch = findMismatch(output, answer, comparison);
  return mismatch && formatEnglish(mismatch.message);
}
