/** Parses `NAME:LOW..HIGH` and `NAME:"LETTERS"`, each with up to two lengths in brackets after the name. */
import type { Fields, IntsOptions } from '../format/fields.js';
import type { Expression, ExpressionParser, Values } from './expression.js';
import type { Scanner } from './scanner.js';

/** A parsed element of the notation. A block ends its own lines; any other part shares a line with its neighbours. */
export interface Part {
  readonly isBlock: boolean;
  readonly read: (fields: Fields, values: Values) => void;
}

/** Reads one value, or a line of `length` values. */
type RowReader = (fields: Fields, values: Values, length: number | undefined) => unknown;

const DECIMAL = /^\d+\.(\d+)$/;

function isSafe(value: bigint): boolean {
  return Number.isSafeInteger(Number(value));
}

function parseUpperBound(
  low: Expression,
  scanner: Scanner,
  expressions: ExpressionParser,
  at: number,
): [Expression, Expression] {
  scanner.expect('..', 'n:1..100');
  const high = expressions.parseSum();
  if ((low.constant ?? -Infinity) > (high.constant ?? Infinity)) scanner.fail('the lower bound is above the upper', at);
  return [low, high];
}

function parseOptions(
  scanner: Scanner,
  expressions: ExpressionParser,
  isList: boolean,
): (values: Values) => IntsOptions {
  const shape: { distinct?: boolean; sorted?: boolean } = {};
  let sum: Expression | undefined;
  while (scanner.accept(',')) {
    const { token } = scanner;
    if (isList && (token === 'distinct' || token === 'sorted')) shape[token] = scanner.accept(token);
    else if (scanner.accept('sum')) {
      scanner.expect('<=', 'n:1..1e5,sum<=2e5');
      sum = expressions.parseSum();
    } else
      scanner.failExpected(`${isList ? 'distinct, sorted or ' : ''}sum<=BOUND after a comma (spaces separate values)`);
  }
  return (values) => (sum ? { ...shape, sumAtMost: Number(sum(values)) } : shape);
}

function parseIntegers(name: string, scanner: Scanner, expressions: ExpressionParser, isList: boolean): RowReader {
  const { at } = scanner;
  const [low, high] = parseUpperBound(expressions.parseSum(), scanner, expressions, at);
  const optionsAt = scanner.token === ',' ? scanner.at : undefined;
  const options = parseOptions(scanner, expressions, isList);
  return ({ int, ints, big, bigs }, values, length) => {
    const min = low(values);
    const max = high(values);
    if (isSafe(min) && isSafe(max)) {
      const bounds = [Number(min), Number(max), options(values)] as const;
      return length === undefined ? int(name, ...bounds) : ints(name, length, ...bounds);
    }
    if (optionsAt !== undefined) scanner.fail('this needs bounds below 2^53', optionsAt);
    return length === undefined ? big(name, min, max) : bigs(name, length, min, max);
  };
}

function parseReals(name: string, scanner: Scanner): RowReader {
  const { at } = scanner;
  let decimals = 0;
  const bound = (): number => {
    const sign = scanner.accept('-') ? -1 : 1;
    if (!(/^\d/.test(scanner.token) && Number(scanner.token) < 1e15)) scanner.failExpected('a number below 1e15');
    decimals = Math.max(decimals, DECIMAL.exec(scanner.token)?.[1]?.length ?? 0);
    if (decimals > 15) scanner.failExpected('at most 15 decimals');
    return sign * Number(scanner.take());
  };
  const min = bound();
  scanner.expect('..', 'x:0.00..1.00');
  const max = bound();
  if (min > max) scanner.fail('the lower bound is above the upper', at);
  return ({ real, repeat }, _values, length) =>
    length === undefined ? real(name, min, max, decimals) : repeat(length, () => real(name, min, max, decimals));
}

function parseAlphabet(scanner: Scanner): string {
  const letters = scanner.token.slice(1, -1).replaceAll(/(.)-(.)/gu, (range, first: string, last: string) => {
    const from = first.codePointAt(0) ?? 0;
    const to = last.codePointAt(0) ?? 0;
    if (from > to || to - from > 1000) scanner.fail(`${range} is no range of letters; a plain - goes last`);
    return Array.from({ length: to - from + 1 }, (_, step) => String.fromCodePoint(from + step)).join('');
  });
  if (letters === '' || /\s/.test(letters))
    scanner.failExpected('letters between quotes and without spaces, as in "a-z"');
  scanner.take();
  return [...new Set(letters)].join('');
}

function parseWords(name: string, scanner: Scanner, maxLength: Expression | undefined): RowReader {
  const alphabet = parseAlphabet(scanner);
  return ({ word, ensure }, values, length = 1) => {
    ensure(length > 0, `${name} must have a letter`);
    const minLength = Math.max(length, 1);
    return word(name, maxLength ? [minLength, Number(maxLength(values))] : minLength, alphabet);
  };
}

/** Parses a named value. `declare` is called for a scalar integer, which later bounds may refer to. */
export function parseValue(scanner: Scanner, expressions: ExpressionParser, declare: (name: string) => void): Part {
  const name = scanner.take();
  const lengths: Expression[] = [];
  let maxLength: Expression | undefined;
  while (lengths.length < 2 && !maxLength && scanner.accept('[')) {
    const at = scanner.at;
    const length = expressions.parseSum(true);
    if (scanner.token === '..') maxLength = parseUpperBound(length, scanner, expressions, at)[1];
    lengths.push(length);
    scanner.expect(']');
  }
  scanner.expect(':', lengths.length > 0 ? 'a[n]:0..9' : 'n:1..100');
  const isWord = scanner.token.startsWith('"');
  const isReal = DECIMAL.test(scanner.token === '-' ? scanner.peek() : scanner.token);
  if (maxLength && !isWord)
    scanner.failExpected('letters, as in s[1..9]:"a-z", since only a string has a range of lengths');
  let row: RowReader;
  if (isWord) row = parseWords(name, scanner, maxLength);
  else row = isReal ? parseReals(name, scanner) : parseIntegers(name, scanner, expressions, lengths.length > 0);
  if (!isWord && !isReal && lengths.length === 0) declare(name);
  const [length, rows] = lengths.toReversed();
  const line = (fields: Fields, values: Values): unknown => row(fields, values, length && Number(length(values)));
  const grid = (fields: Fields, values: Values): unknown =>
    fields.repeat(Number(rows?.(values)), () => {
      const cells = line(fields, values);
      fields.eol();
      return cells;
    });
  return {
    isBlock: rows !== undefined,
    read: (fields, values) => (values[name] = (rows ? grid : line)(fields, values)),
  };
}
