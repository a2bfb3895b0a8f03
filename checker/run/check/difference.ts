/** The place of a wrong answer, as the terminal and the web page show it. A browser loads this file too. */
import { msg } from '../../i18n/message.js';

/** The lines around a place in an output or an answer. A line that is too long is cut, with "..." at the cut. */
export interface Excerpt {
  /** The number of the marked line, which is `head`, `marked` and `tail` joined. */
  readonly line: number;
  readonly before: string[];
  readonly head: string;
  /** The token at the place, or one character of a long token. It is empty where something is missing. */
  readonly marked: string;
  readonly tail: string;
  readonly after: string[];
  /** The text goes on after these lines. */
  readonly hasMore: boolean;
}

/** Where an output differs from its answer. */
export interface Difference {
  readonly expected: Excerpt;
  readonly got: Excerpt;
  /** A checker rejected the output without naming a place, and this is only the first difference. */
  readonly mayBeAllowed?: true | undefined;
}

export const MAY_BE_ALLOWED = msg('The mark is on the first difference from the answer, which the checker may allow.');
export const PASSES_ALONE = msg('Alone, it gets the right answer. Is something left over from an earlier case?');

function isOneToken({ line, head, tail, after }: Excerpt): boolean {
  return line === 1 && (head + tail).trim() === '' && after.length === 0;
}

/** A mark adds nothing where the answer and the output are one token each. */
export function isWorthMarking({ expected, got }: Difference): boolean {
  return !isOneToken(expected) || !isOneToken(got);
}

export function isPartial({ line, before, head, tail, hasMore }: Excerpt): boolean {
  return line > before.length + 1 || hasMore || head.startsWith('...') || tail.endsWith('...');
}
