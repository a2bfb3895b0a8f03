/** Sorts answers into kinds, by their first token and their size. */
import { type Content, readHeadText } from '../base/content.js';
import { KIB } from '../base/limits.js';

const ANSWER_BYTES = 4 * KIB;
const WORD = /^\p{L}{2,16}[.!]?$/u;
/** Up to 2^5, each power of two starts a range of its own. Later ranges span this many. */
const FINE_BITS = 5;
const COARSE_STEP = 4;

export interface AnswerKind {
  /** Its first token, if that is a word. */
  readonly word: string | undefined;
  readonly sizes: readonly string[];
  /** `namesWord` is false where answers are arbitrary words, each of which would be a kind of its own. */
  describe(namesWord: boolean): string;
}

function describeToken(token: string): string {
  if (/^(?:-1|0|1)$/.test(token)) return token;
  if (/^-\d/.test(token)) return 'a negative number';
  if (!/^\d*\.?\d+$/.test(token)) return 'text';
  if (Number(token) < 1) return Number(token) === 0 ? '0' : 'a number below 1';
  return Number(token) < 2 ** 31 ? 'a positive number' : 'a number from 2^31 up';
}

function describeRange(value: number): string {
  const bits = Math.floor(Math.log2(value));
  const step = bits < FINE_BITS ? 1 : COARSE_STEP;
  const from = bits - ((bits - 1) % step);
  return `from 2^${from} to 2^${from + step}`;
}

export function classifyAnswer(answer: Content): AnswerKind {
  const tokens = readHeadText(answer, ANSWER_BYTES).match(/\S+/g) ?? [];
  const [first] = tokens;
  const word = first !== undefined && WORD.test(first) ? first : undefined;
  const number = /^\d{1,19}$/.test(first ?? '') ? Number(first) : 0;
  const isCounted = tokens.length > 1 && answer.length < ANSWER_BYTES;
  return {
    word,
    sizes: [
      ...(number > 1 ? [`an answer ${describeRange(number)}`] : []),
      ...(isCounted ? [`an answer whose length is ${describeRange(tokens.length)}`] : []),
    ],
    describe: (namesWord) =>
      first === undefined
        ? 'an empty answer'
        : `an answer that ${tokens.length > 1 ? 'starts with' : 'is'} ${(namesWord ? word : undefined) ?? describeToken(first)}`,
  };
}
