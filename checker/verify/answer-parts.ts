/** Divides a problem's answers into parts that a checker is likely to treat alike, such as a count and a list. */
import { type Answer, isNumber, type Token } from './alterations.js';

/** With more lines or values than these in some answer, those after the first are taken for a list. */
const MAX_FIXED_LINES = 3;
const MAX_FIXED_COLUMNS = 4;

export interface AnswerPart {
  /** Such as "value 2 on line 1". */
  readonly name: string;
  /** Its tokens in each answer. */
  readonly tokens: readonly (readonly Token[])[];
}

export function findAnswerParts(answers: readonly Answer[]): AnswerPart[] {
  const lastLine = Math.max(...answers.map(({ tokens }) => tokens.at(-1)?.line ?? 0));
  const nameLine = ({ line }: Token): string =>
    line > 0 && lastLine >= MAX_FIXED_LINES ? 'the lines after the first' : `line ${line + 1}`;
  const widths = new Map<string, number>();
  for (const token of answers.flatMap(({ tokens }) => tokens))
    widths.set(nameLine(token), Math.max(widths.get(nameLine(token)) ?? 0, token.column + 1));

  const namePart = (token: Token): string => {
    const line = nameLine(token);
    const width = widths.get(line) ?? 0;
    const kind = isNumber(token) ? 'number' : 'word';
    if (width === 1) return `the ${kind} on ${line}`;
    if (width > MAX_FIXED_COLUMNS && token.column > 0) return `the ${kind}s after the first value on ${line}`;
    return `the ${kind} in place ${token.column + 1} on ${line}`;
  };
  const parts = new Map<string, Token[][]>();
  answers.forEach(({ tokens }, index) => {
    for (const token of tokens) {
      const name = namePart(token);
      const byAnswer = parts.get(name) ?? answers.map((): Token[] => []);
      parts.set(name, byAnswer);
      byAnswer[index]?.push(token);
    }
  });
  return Array.from(parts, ([name, tokens]) => ({ name, tokens }));
}

/** At most `count` of the items, evenly spaced from the first to the last. */
export function spread<Item>(items: readonly Item[], count: number): Item[] {
  if (items.length <= count) return [...items];
  const step = (items.length - 1) / Math.max(1, count - 1);
  return Array.from({ length: count }, (_, index) => items[Math.round(index * step)] as Item);
}
