/** Finds the passages that two sources share, by greedy string tiling: long ones first, and each token in at most one. */
import { computeFingerprints, KGRAM_TOKENS } from './fingerprints.js';
import type { Token } from './lexer.js';
import type { LineRange, Passage } from './similarity.js';

/** The shortest passage of each round, in tokens. */
const MIN_TOKENS = [96, 48, 24, 12, 8];
/** A table of zeros has one fingerprint in thousands of places. */
const MAX_STARTS = 16;

interface Cell {
  readonly token: Token;
  /** The fingerprint that starts here. */
  readonly hash: number | undefined;
  /** The cell before it is in another section, or lies before a function that interrupts this one. */
  startsStretch: boolean;
  isTaken: boolean;
}

export interface Tokenized {
  readonly text: string;
  readonly sections: readonly (readonly Token[])[];
}

function createCells({ sections }: Tokenized): Cell[] {
  const cells = sections.flatMap((section) => {
    const hashes = computeFingerprints(section);
    return section.map((token, at): Cell => ({ token, hash: hashes[at], startsStretch: at === 0, isTaken: false }));
  });
  const inTextOrder = cells.toSorted((a, b) => a.token.from - b.token.from);
  const previous = new Map(inTextOrder.map((cell, at) => [cell, inTextOrder[at - 1]]));
  for (const [at, cell] of cells.entries()) cell.startsStretch ||= previous.get(cell) !== cells[at - 1];
  return cells;
}

function measureMatch(a: readonly Cell[], startA: number, b: readonly Cell[], startB: number): number {
  for (let length = 0; ; length++) {
    const left = a[startA + length];
    const right = b[startB + length];
    if (!left || !right || left.isTaken || right.isTaken || left.token.text !== right.token.text) return length;
    if (length > 0 && (left.startsStretch || right.startsStretch)) return length;
  }
}

function createLineFinder(text: string): (cells: readonly Cell[]) => LineRange {
  const lines = new Int32Array(text.length + 1).fill(1);
  for (let at = 0; at < text.length; at++) lines[at + 1] = (lines[at] ?? 0) + Number(text[at] === '\n');
  return (cells) => [lines[cells[0]?.token.from ?? 0] ?? 0, lines[(cells.at(-1)?.token.to ?? 1) - 1] ?? 0];
}

/** A passage starts and ends with a fingerprint that `counts`, so the template and common code are not shown. */
export function findPassages(left: Tokenized, right: Tokenized, counts: (hash: number) => boolean): Passage[] {
  const a = createCells(left);
  const b = createCells(right);
  const starts = new Map<number, number[]>();
  for (const [at, { hash }] of b.entries()) {
    if (hash === undefined || !counts(hash)) continue;
    const places = starts.get(hash) ?? [];
    if (places.length < MAX_STARTS) places.push(at);
    starts.set(hash, places);
  }
  const findLinesA = createLineFinder(left.text);
  const findLinesB = createLineFinder(right.text);
  const passages: Passage[] = [];
  for (const minTokens of MIN_TOKENS) {
    for (const [startA, { hash }] of a.entries()) {
      const matches = (starts.get(hash ?? NaN) ?? []).map((at) => ({ at, length: measureMatch(a, startA, b, at) }));
      const [longest] = matches.sort((x, y) => y.length - x.length);
      if (!longest || longest.length < minTokens) continue;
      const matched = a.slice(startA, startA + longest.length);
      const lastStart = matched.slice(0, 1 - KGRAM_TOKENS).findLastIndex((cell) => counts(cell.hash ?? NaN));
      const tokens = lastStart + KGRAM_TOKENS;
      const inB = b.slice(longest.at, longest.at + longest.length);
      for (const cell of [...matched, ...inB]) cell.isTaken = true;
      passages.push({ a: findLinesA(matched.slice(0, tokens)), b: findLinesB(inB.slice(0, tokens)), tokens });
    }
  }
  return passages.sort((x, y) => x.a[0] - y.a[0]);
}
