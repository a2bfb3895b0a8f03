/** Cuts out the lines around a place in an output or an answer, holding little of it however long it is. */
import { isSpace } from '../../../generators/base/tokens.js';
import { type Content, readChunks, readRange } from '../../base/content.js';
import type { Excerpt } from './difference.js';
import { NEWLINE } from './scanner.js';

const LINES_BEFORE = 3;
const LINES_AFTER = 2;
/** How much is kept of a line, and of the marked line on each side of the mark. */
const LINE_BYTES = 120;
/** In a longer token, such as a row of a grid, only the character at the place is marked. */
const MAX_MARKED_BYTES = 32;
const CUT = '...';

interface Surroundings {
  readonly line: number;
  /** The offsets at which the lines up to the place's own start. */
  readonly starts: number[];
  /** The offsets at which the place's line and those after it end. */
  readonly ends: number[];
}

function findSurroundings(content: Content, offset: number): Surroundings {
  const starts = [0];
  const ends: number[] = [];
  let line = 1;
  let base = 0;
  for (const chunk of readChunks(content)) {
    for (let at = chunk.indexOf(NEWLINE); at >= 0; at = chunk.indexOf(NEWLINE, at + 1)) {
      if (base + at < offset) {
        line++;
        if (starts.push(base + at + 1) > LINES_BEFORE + 1) starts.shift();
      } else if (ends.push(base + at) > LINES_AFTER) return { line, starts, ends };
    }
    base += chunk.length;
  }
  const hasLastLine = ends.length === 0 || ends.at(-1) !== base - 1;
  return { line, starts, ends: hasLastLine ? [...ends, base] : ends };
}

function isContinuation(byte = 0): boolean {
  return (byte & 0xc0) === 0x80;
}

/** The start of the character at this index, or with a `step` of 1 the start of the next whole one. */
function alignToCharacter(bytes: Buffer, index: number, step: 1 | -1): number {
  let at = index;
  while (Math.abs(at - index) < 3 && at + step >= 0 && isContinuation(bytes[at])) at += step;
  return at;
}

/** `bytes` may be longer than what is kept. */
function decodeStart(bytes: Buffer): string {
  if (bytes.length <= LINE_BYTES) return bytes.toString().replace(/\r$/, '');
  return bytes.toString('utf8', 0, alignToCharacter(bytes, LINE_BYTES, -1)) + CUT;
}

function decodeEnd(bytes: Buffer): string {
  if (bytes.length <= LINE_BYTES) return bytes.toString();
  return CUT + bytes.toString('utf8', alignToCharacter(bytes, bytes.length - LINE_BYTES, 1));
}

/** The range to mark for the byte at this index of a line. It is empty between tokens. */
function findMark(line: Buffer, at: number): [from: number, to: number] {
  const isInToken = (index: number): boolean => !isSpace(line[index] ?? NEWLINE);
  if (!isInToken(at)) return [at, at];
  let from = at;
  let to = at;
  while (isInToken(from - 1)) from--;
  while (isInToken(to)) to++;
  if (to - from <= MAX_MARKED_BYTES) return [from, to];
  return [alignToCharacter(line, at, -1), alignToCharacter(line, at + 1, 1)];
}

export function createExcerpt(content: Content, offset: number): Excerpt {
  const { line, starts, ends } = findSurroundings(content, offset);
  const readLine = (from: number, to: number): string =>
    decodeStart(readRange(content, from, Math.min(to, from + LINE_BYTES + 1)));
  const start = Math.max(starts.at(-1) ?? 0, offset - 2 * LINE_BYTES);
  const bytes = readRange(content, start, Math.min(ends[0] ?? 0, offset + 2 * LINE_BYTES));
  const [from, to] = findMark(bytes, offset - start);
  return {
    line,
    before: starts.slice(1).map((next, at) => readLine(starts[at] ?? 0, next - 1)),
    head: decodeEnd(bytes.subarray(0, from)),
    marked: bytes.toString('utf8', from, to),
    tail: decodeStart(bytes.subarray(to)),
    after: ends.slice(1).map((end, at) => readLine((ends[at] ?? 0) + 1, end)),
    hasMore: (ends.at(-1) ?? 0) + 1 < content.length,
  };
}
