/** Finds where a rejected output differs from its answer. */
import type { Content } from '../../base/content.js';
import type { Comparison } from '../../problem/check.js';
import type { CheckResult, Place } from '../../tools/protocols/protocol.js';
import { findMismatch } from './compare.js';
import type { Difference } from './difference.js';
import { createExcerpt } from './excerpt.js';
import { END, PIECE_BYTES, Scanner } from './scanner.js';

/** What is taken for equal where a checker decides, since most allow reals some error. */
export const LOOSE_COMPARISON: Comparison = { absoluteTolerance: 1e-4, relativeTolerance: 1e-4 };

/** How testlib's standard checkers say which token or line is wrong. */
const NTH_TOKEN = /^(?:wrong answer )?(?:(\d+)\w\w (?:words|numbers|tokens) differ|expected .* \[(\d+)\w\w token\])/;
const NTH_LINE = /^(?:wrong answer )?(\d+)\w\w lines differ/;

/** A preview of an output shows this much of it anyway. */
const PREVIEWED = { lines: 6, characters: 80 };

/** The offset of the first token for which `isReached` holds. */
function seek(content: Content, isReached: (token: number, line: number) => boolean): number | undefined {
  const scanner = new Scanner(content);
  try {
    for (let token = 1; ; token++) {
      scanner.skipSpaces();
      if (scanner.peek() === END) return undefined;
      if (isReached(token, scanner.line)) return scanner.offset;
      do scanner.readPiece();
      while (scanner.length === PIECE_BYTES);
    }
  } finally {
    scanner.close();
  }
}

function findNamedPlace(message: string, output: Content, answer: Content): Place | undefined {
  const [, numbered, nthToken = numbered] = NTH_TOKEN.exec(message) ?? [];
  const nthLine = NTH_LINE.exec(message)?.[1];
  if (nthToken === undefined && nthLine === undefined) return undefined;
  const isReached = (token: number, line: number): boolean => token === Number(nthToken) || line >= Number(nthLine);
  const [inOutput, inAnswer] = [output, answer].map((content) => seek(content, isReached));
  const start = { output: inOutput ?? output.length, answer: inAnswer ?? answer.length };
  if (nthLine === undefined) return inOutput === undefined || inAnswer === undefined ? undefined : start;
  // The lines before it have the same tokens, so this is the first token that differs, unless only spacing does.
  const first = findMismatch(output, answer, { caseSensitive: true, lineByLine: 'tokens' })?.place;
  return first && first.answer >= start.answer ? first : start;
}

function describePlace(place: Place, output: Content, answer: Content): Difference {
  return { expected: createExcerpt(answer, place.answer), got: createExcerpt(output, place.output) };
}

/** Where a checker names no place, this is the first difference, unless the start of the output shows that already. */
export function findDifference(
  { place, rejection = '' }: CheckResult,
  output: Content,
  answer: Content,
): Difference | undefined {
  const known = place ?? findNamedPlace(rejection, output, answer);
  if (known) return describePlace(known, output, answer);
  const first = answer.length > 0 ? findMismatch(output, answer, LOOSE_COMPARISON)?.place : undefined;
  const difference = first && describePlace(first, output, answer);
  if (!difference || (difference.got.line <= PREVIEWED.lines && difference.got.head.length <= PREVIEWED.characters))
    return undefined;
  return { ...difference, mayBeAllowed: true };
}
