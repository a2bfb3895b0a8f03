/** Formats the place where an output differs from its answer, and the test case that it belongs to. */
import stringWidth from 'fast-string-width';
import { spellInvisible } from '../../generators/base/tokens.js';
import { formatEnglish } from '../i18n/message.js';
import {
  type Difference,
  type Excerpt,
  isWorthMarking,
  MAY_BE_ALLOWED,
  PASSES_ALONE,
} from '../run/check/difference.js';
import type { FailedCase } from '../run/result.js';
import { formatLabelled, LABEL_WIDTH } from './labelled.js';
import type { Style } from './style.js';
import { clip, excerpt, oneLine } from './text.js';

const CASE_LINES = 12;
/** How much of its line is kept in view after a mark. */
const TAIL_WIDTH = 24;

function spell(text: string): string {
  return oneLine(spellInvisible(text.replaceAll('\t', ' ')));
}

function clipStart(text: string, width: number): string {
  const reverse = (line: string): string => Array.from(line).reverse().join('');
  return reverse(clip(reverse(text), width));
}

/** Numbers lines in a margin of `digits` columns. Without any, it leaves them as they are. */
function createMargin(digits: number, { paint }: Style): (number: number | '', text: string) => string {
  return (number, text) => (digits === 0 ? text : `${paint.dim(`${String(number).padStart(digits)} |`)} ${text}`);
}

function measureRoom(digits: number, { width }: Style): number {
  return width - LABEL_WIDTH - 2 - (digits === 0 ? 0 : digits + 3);
}

function excerptLines(shown: Excerpt, colour: 'green' | 'red', digits: number, style: Style): string[] {
  const { line, before, after, hasMore } = shown;
  const { paint } = style;
  const withMargin = createMargin(digits, style);
  const room = measureRoom(digits, style);
  const marked = clip(spell(shown.marked), room >> 1);
  const markWidth = stringWidth(marked);
  const tailWidth = Math.min(stringWidth(spell(shown.tail)), TAIL_WIDTH, room >> 2);
  const head = clipStart(spell(shown.head), room - markWidth - tailWidth);
  const tail = clip(spell(shown.tail), room - markWidth - stringWidth(head));
  const isEnd = marked + tail === '' && after.length === 0;
  const caret = ' '.repeat(stringWidth(head)) + paint[colour]('^'.repeat(Math.max(1, markWidth)));
  return [
    ...before.map((text, at) => withMargin(line - before.length + at, clip(spell(text), room))),
    ...(isEnd && head === ''
      ? [withMargin(line, paint[colour](line === 1 ? '(nothing)' : '(the end)'))]
      : [withMargin(line, head + paint.bold(paint[colour](marked)) + tail), withMargin('', caret)]),
    ...after.map((text, at) => withMargin(line + 1 + at, clip(spell(text), room))),
    ...(hasMore ? [withMargin('', '...')] : []),
  ];
}

/** The answer and the output around their difference. Undefined if a plain preview shows that as well. */
export function differenceLines(difference: Difference | undefined, style: Style): string[] | undefined {
  if (!difference || !isWorthMarking(difference)) return undefined;
  const { expected, got, mayBeAllowed } = difference;
  const lastLine = Math.max(...[expected, got].map(({ line, after }) => line + after.length));
  const digits = lastLine === 1 ? 0 : String(lastLine).length;
  return [
    ...formatLabelled('expected', excerptLines(expected, 'green', digits, style), style),
    ...formatLabelled('output', excerptLines(got, 'red', digits, style), style),
    ...(mayBeAllowed ? formatLabelled('', [formatEnglish(MAY_BE_ALLOWED)], style) : []),
  ];
}

export function failedCaseLines(failed: FailedCase, style: Style): string[] {
  const { line, input, passesAlone } = failed;
  const digits = String(line + Math.min(CASE_LINES, input.split('\n').length) - 1).length;
  const withMargin = createMargin(digits, style);
  const lines = excerpt(spellInvisible(input), CASE_LINES, measureRoom(digits, style));
  return [
    ...formatLabelled(
      'case',
      [`${failed.number} of ${failed.count}`, ...(passesAlone ? [formatEnglish(PASSES_ALONE)] : [])],
      style,
    ),
    ...formatLabelled(
      'input',
      lines.map((text, at) => withMargin(at < CASE_LINES ? line + at : '', text)),
      style,
    ),
  ];
}
