/** An input that holds several test cases. */
import { MIB } from '../base/limits.js';
import { tryStat } from '../base/paths.js';
import type { Test } from '../problem/tests.js';
import { INFERRED_SOURCE, inferProblemFormat } from '../testset/infer-format.js';
import { createNotationBundle } from '../tools/notation-bundle.js';
import type { ProblemTools } from '../tools/problem-tools.js';
import type { Bundle } from '../tools/thread/modules.js';

/** A format is inferred from the failed test and from at most this much of the others, so that no verdict waits long. */
const OTHER_TESTS = { count: 32, bytes: MIB };

export class InputCases {
  readonly count: number;

  /** `offsets` are those at which each case starts, and then the one at which the last ends. */
  private constructor(
    private readonly text: string,
    private readonly offsets: readonly number[],
  ) {
    this.count = offsets.length - 1;
  }

  /** Undefined unless each case starts a line, and nothing comes before the cases but their number. */
  static from(text: string, offsets: readonly number[]): InputCases | undefined {
    const count = offsets.length - 1;
    const header = text.slice(0, offsets[0]).trim();
    const isPlain = count > 1 && (header === '' || header === String(count));
    const startLines = offsets.slice(0, -1).every((offset) => offset === 0 || text[offset - 1] === '\n');
    return isPlain && startLines ? new InputCases(text, offsets) : undefined;
  }

  /** An input of the cases from the index `from` up to `to`. */
  select(from: number, to: number): string {
    const { text, offsets } = this;
    const header = text.slice(0, offsets[0]).trim() === '' ? '' : `${to - from}\n`;
    return header + text.slice(offsets[from], offsets[to]) + text.slice(offsets.at(-1));
  }

  /** A case's text without the blank lines around it, and the line of the input on which that starts. */
  get(index: number): { line: number; text: string } {
    const whole = this.text.slice(this.offsets[index], this.offsets[index + 1]);
    const blank = whole.lastIndexOf('\n', whole.search(/\S/)) + 1;
    const before = this.text.slice(0, (this.offsets[index] ?? 0) + blank);
    return { line: before.split('\n').length, text: whole.slice(blank).trimEnd() };
  }
}

async function inferFormat(tools: ProblemTools, failed: Test, tests: readonly Test[]): Promise<Bundle | undefined> {
  let bytes = 0;
  const others = tests
    .slice(0, OTHER_TESTS.count)
    .filter(({ input }) => (bytes += tryStat(input)?.size ?? 0) <= OTHER_TESTS.bytes);
  const { format } = await inferProblemFormat(tools, [...others, failed]);
  return format === null ? undefined : createNotationBundle(format, INFERRED_SOURCE);
}

/** Cases of one line need no format: they follow their count, or each has a line of the answer, up to a line of zeros. */
function splitByLines(text: string, answerLines: number): InputCases | undefined {
  const offsets = [...Array.from(text.matchAll(/(?<=^|\n)[^\S\n]*\S/g), ({ index }) => index), text.length];
  const hasClosingLine = /^[0\s]+$/.test(text.slice(offsets.at(-2)));
  const uncounted = hasClosingLine ? offsets.slice(0, -1) : offsets;
  // A first line of one number may be the count of longer cases.
  if (/^\s*\d+\s*$/.test(text.slice(0, offsets[1]))) return InputCases.from(text, offsets.slice(1));
  return uncounted.length - 1 === answerLines ? InputCases.from(text, uncounted) : undefined;
}

interface SplitRequest {
  readonly failed: Test;
  /** All the problem's tests. */
  readonly tests: readonly Test[];
  /** The input of `failed`. */
  readonly text: string;
  readonly answerLines: number;
}

/** `notation` replaces the problem's format. */
export async function splitIntoCases(
  tools: ProblemTools,
  { failed, tests, text, answerLines }: SplitRequest,
  notation: string | undefined,
): Promise<InputCases | undefined> {
  const written = notation === undefined ? await tools.format() : createNotationBundle(notation);
  const byLines = written ? undefined : splitByLines(text, answerLines);
  if (byLines) return byLines;
  const format = written ?? (await inferFormat(tools, failed, tests));
  const offsets = format && (await tools.thread.call(format, 'splitInput', format, text));
  return offsets && InputCases.from(text, offsets);
}
