import picocolors from 'picocolors';
import type { Verdict } from '../run/result.js';

/** The colours and the width of an output stream. */
export interface Style {
  readonly paint: ReturnType<typeof picocolors.createColors>;
  readonly width: number;
}

const DEFAULT_WIDTH = 120;

export const PLAIN: Style = { paint: picocolors.createColors(false), width: DEFAULT_WIDTH };

export function styleOf(stream: NodeJS.WriteStream): Style {
  const { NO_COLOR, TERM } = process.env;
  // Despite its type, isTTY is undefined for a file, and picocolors would then detect colour support itself.
  const isTerminal = (stream.isTTY as boolean | undefined) ?? false;
  return {
    paint: picocolors.createColors(isTerminal && !NO_COLOR && TERM !== 'dumb'),
    width: isTerminal && stream.columns > 0 ? Math.max(40, stream.columns) : DEFAULT_WIDTH,
  };
}

export const VERDICT_WORDS: Readonly<Record<Verdict, string>> = {
  AC: 'accepted',
  WA: 'wrong answer',
  TLE: 'time limit exceeded',
  MLE: 'memory limit exceeded',
  OLE: 'output limit exceeded',
  RTE: 'run-time error',
  CE: 'compile error',
  JE: 'judge error',
};

const COLOURS = {
  AC: 'green',
  WA: 'red',
  TLE: 'yellow',
  MLE: 'yellow',
  OLE: 'yellow',
  RTE: 'red',
  CE: 'cyan',
  JE: 'magenta',
} as const;

export function paintVerdict(verdict: Verdict, { paint }: Style, text: string = verdict): string {
  return paint.bold(paint[COLOURS[verdict]](text));
}
