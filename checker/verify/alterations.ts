/** Altered copies of an answer, as a wrong submission might print them. Nothing here runs a checker. */
import { FLOAT, INTEGER, quoteToken } from '../../generators/base/tokens.js';

const QUOTED_NEIGHBOUR_CHARACTERS = 12;
/** Beyond this, a number is changed as a word is. */
const MAX_NUMBER_LENGTH = 400;
/** Zero and -1 are off the ends of most ranges. The others overflow an array, 32 bits and 64 bits. */
const EXTREME_VALUES = ['0', '-1', '1000000007', '-1000000007', '4294967297', '1000000000000000000000000000000'];
const OPPOSITES = [
  ['yes', 'no'],
  ['possible', 'impossible'],
  ['true', 'false'],
  ['first', 'second'],
  ['alice', 'bob'],
  ['win', 'lose'],
  ['tak', 'nie'],
  ['ja', 'nej'],
];

export interface Token {
  readonly text: string;
  /** Its place among all the tokens. */
  readonly index: number;
  readonly offset: number;
  /** These two count from 0. */
  readonly line: number;
  readonly column: number;
}

export interface Answer {
  readonly text: string;
  readonly tokens: readonly Token[];
}

export interface Alteration {
  /** Such as `"3 4" in place of "3 5"`. */
  readonly what: string;
  readonly output: string;
}

export function parseAnswer(text: string): Answer {
  const tokens: Token[] = [];
  let line = 0;
  let column = 0;
  for (const { 0: found, index: offset } of text.matchAll(/[^ \t-\r]+|\n/g)) {
    if (found === '\n') {
      line++;
      column = 0;
    } else tokens.push({ text: found, index: tokens.length, offset, line, column: column++ });
  }
  return { text, tokens };
}

export function isNumber({ text }: Token): boolean {
  return text.length <= MAX_NUMBER_LENGTH && FLOAT.test(text) && !/^0\d/.test(text) && Number.isFinite(Number(text));
}

function endOf({ offset, text }: Token): number {
  return offset + text.length;
}

/** Replaces the text from the token `first` to the token `last`. */
function replaceTokens({ text, tokens }: Answer, first: Token, last: Token, replacement: string): Alteration {
  const before = text.slice(0, first.offset);
  const after = text.slice(endOf(last));
  const left = before.slice(-QUOTED_NEIGHBOUR_CHARACTERS - 1).replace(/^[^]*\n/, '');
  const right = after.slice(0, QUOTED_NEIGHBOUR_CHARACTERS + 1).replace(/\n[^]*/, '');
  const head = left.length > QUOTED_NEIGHBOUR_CHARACTERS ? left.replace(/^\S*/, '...') : left;
  const tail = right.length > QUOTED_NEIGHBOUR_CHARACTERS ? right.replace(/\S*$/, '...') : right;
  const quote = (middle: string): string => quoteToken((head + middle + tail).trim());
  const place = tokens.at(-1)?.line === 0 ? '' : ` on line ${first.line + 1}`;
  return {
    what: `${quote(replacement)} in place of ${quote(text.slice(first.offset, endOf(last)))}${place}`,
    output: before + replacement + after,
  };
}

export function replaceValue(answer: Answer, token: Token, value: string): Alteration {
  return replaceTokens(answer, token, token, value);
}

/** The answer with one value in place of all these tokens, which are in order. */
export function replaceAll({ text }: Answer, tokens: readonly Token[], value: string): Alteration {
  const starts = [0, ...tokens.map(endOf)];
  const output = starts.map((start, index) => text.slice(start, tokens[index]?.offset)).join(value);
  return { what: `${quoteToken(value)} in place of ${tokens.length} values`, output };
}

/** The next value on the line, or else the first on the next line, changes places with this one. */
function swapWithNext(answer: Answer, token: Token): Alteration[] {
  const next = answer.tokens[token.index + 1];
  if (!next || next.text === token.text) return [];
  return [replaceTokens(answer, token, next, next.text + answer.text.slice(endOf(token), next.offset) + token.text)];
}

/** Alterations of one value that a checker may accept or reject, but must survive. */
export function listHarshAlterations(answer: Answer, token: Token): Alteration[] {
  const { text } = token;
  const next = isNumber(token) && INTEGER.test(text) ? [String(BigInt(text) + 1n)] : [];
  const values = isNumber(token)
    ? [...next, ...EXTREME_VALUES, 'x']
    : ['0', text + text, Array.from(text).slice(0, -1).join('')];
  return [
    ...[...new Set([...values, ''])]
      .filter((value) => value !== text)
      .map((value) => replaceValue(answer, token, value)),
    ...swapWithNext(answer, token),
  ];
}

/** Other values for a token. They are likely to be within its range, so that only a real check rejects them. */
export interface Changes {
  /** A checker that only reads the value, within its bounds, accepts all of these. */
  readonly inRange: readonly string[];
  /** It accepts one of these too, unless the bounds leave no choice. */
  readonly adjacent: readonly string[];
}

/** Up to this, a lower integer may be out of range. */
const SMALL = 3n;
const NEIGHBOURS = 8;
/** In an answer this short, any two values may be of one kind. */
const FEW_TOKENS = 3;

/** The nearest other integers that are likely to be in the token's range. A larger one must look like its peer. */
function listNeighbours({ tokens }: Answer, token: Token): bigint[] {
  const value = BigInt(token.text);
  const distance = ({ index }: Token): number => Math.abs(index - token.index);
  const isPeer = ({ line, column, text }: Token): boolean =>
    line === token.line ||
    tokens.length <= FEW_TOKENS ||
    (line > 0 && column === token.column && BigInt(text) <= SMALL);
  return tokens
    .slice(Math.max(0, token.index - NEIGHBOURS), token.index + NEIGHBOURS + 1)
    .filter((other) => isNumber(other) && INTEGER.test(other.text) && (BigInt(other.text) < value || isPeer(other)))
    .sort((a, b) => distance(a) - distance(b))
    .map(({ text }) => BigInt(text))
    .filter((other) => other > 0n && other !== value);
}

/** Lower bounds are mostly small constants, while upper bounds depend on the input. So large values move towards 0. */
function changeInteger(value: bigint, neighbours: readonly bigint[]): Changes {
  const sign = value < 0n ? -1n : 1n;
  const isLarge = sign * value > SMALL;
  const inRange = [...(isLarge ? [value / 2n, value - sign, 2n * sign] : []), ...[...new Set(neighbours)].slice(0, 2)];
  return { inRange: inRange.map(String), adjacent: isLarge ? [] : [value + 1n, value - 1n].map(String) };
}

/** The changes are far beyond any tolerance. */
function changeReal(text: string): Changes {
  const value = Number(text);
  const digits = Math.min(Math.max(/\.(\d*)/.exec(text)?.[1]?.length ?? 0, 2), 20);
  const format = (other: number): string => other.toFixed(digits);
  return Math.abs(value) < 0.5
    ? { inRange: [], adjacent: [value + 0.5, value - 0.5].map(format) }
    : { inRange: [value / 2, value / 10].map(format), adjacent: [] };
}

function findOpposite(text: string): string | undefined {
  const word = text.toLowerCase();
  const opposite = OPPOSITES.find((pair) => pair.includes(word))?.find((other) => other !== word);
  if (opposite === undefined || text === word) return opposite;
  return text === text.toUpperCase() ? opposite.toUpperCase() : opposite.replace(/^./, (first) => first.toUpperCase());
}

function changeWord(text: string): Changes {
  const opposite = findOpposite(text);
  if (opposite !== undefined) return { inRange: [opposite], adjacent: [] };
  const letters = Array.from(text);
  const [first = ''] = letters;
  const others = [letters.toReversed().join(''), first.repeat(letters.length), letters.toSorted().join('')];
  const inRange = [...new Set(others)].filter((other) => other.toLowerCase() !== text.toLowerCase());
  return {
    inRange: inRange.length > 0 ? inRange : [(/[xX]/.test(first) ? 'y' : 'x').repeat(letters.length)],
    adjacent: [],
  };
}

export function listChanges(answer: Answer, token: Token): Changes {
  if (!isNumber(token)) return changeWord(token.text);
  return INTEGER.test(token.text)
    ? changeInteger(BigInt(token.text), listNeighbours(answer, token))
    : changeReal(token.text);
}
