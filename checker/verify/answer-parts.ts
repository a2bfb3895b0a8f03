/** Divides a problem's answers into parts that a checker is likely to treat alike, such as a count and a list. */
import { type Answer, isNumber, type Token } from './alterations.js';

/** With more lines or values than these in some answer, those after the first are taken for a list. */
const MAX_FIXED_LINES = 3;
const MAX_FIXED_COLUMNS = 4;

export interface AnswerPart {
  /** Such as "the number in place 2 on line 1". */
  readonly name: string;
  /** Its tokens in each answer. */
  readonly tokens: readonly (readonly Token[])[];
  /** It may be just the first item of the list that follows it. */
  readonly resemblesList: boolean;
}

/** The values of the list that the token would be the first item of: the rest of a long line, or of its column. */
function listFollowers({ tokens }: Answer, head: Token): Token[] {
  const countOn = (wanted: number): number => tokens.filter(({ line }) => line === wanted).length;
  if (head.column === 0 && countOn(head.line) > MAX_FIXED_COLUMNS)
    return tokens.filter(({ line, column }) => line === head.line && column > 0);
  const isColumn = head.line === 0 && (tokens.at(-1)?.line ?? 0) >= MAX_FIXED_LINES && countOn(0) === countOn(1);
  return isColumn ? tokens.filter(({ line, column }) => line > 0 && column === head.column) : [];
}

/** Whether, in most answers that have a list there, the part's value lies among the list's. */
function resemblesList(answers: readonly Answer[], tokens: readonly (readonly Token[])[]): boolean {
  const votes = answers.flatMap((answer, index) => {
    const [head, second] = tokens[index] ?? [];
    const followers = head && !second ? listFollowers(answer, head).map(({ text }) => Number(text)) : [];
    const value = Number(head?.text);
    // A word is neither above nor below anything, so it counts as an item.
    const isApart = followers.every((other) => other < value) || followers.every((other) => other > value + 1);
    return followers.length > 0 ? [!isApart] : [];
  });
  return votes.length > 0 && 2 * votes.filter(Boolean).length >= votes.length;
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
  return Array.from(parts, ([name, tokens]) => ({ name, tokens, resemblesList: resemblesList(answers, tokens) }));
}

/** At most `count` of the items, evenly spaced from the first to the last. */
export function spread<Item>(items: readonly Item[], count: number): Item[] {
  if (items.length <= count) return [...items];
  const step = (items.length - 1) / Math.max(1, count - 1);
  return Array.from({ length: count }, (_, index) => items[Math.round(index * step)] as Item);
}
