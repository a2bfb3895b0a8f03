import { FLOAT, INTEGER, quoteToken } from '../base/tokens.js';

/** Thrown by a checker to give the verdict WA. Its message is the reason. */
export class Rejection extends Error {}

/** Reads a program's output token by token. Whatever is malformed, missing or out of bounds is rejected. */
export interface Reader {
  int(name: string, min: number, max: number): number;
  big(name: string, min: bigint, max: bigint): bigint;
  /** A finite number. */
  real(name: string): number;
  /** Any token. */
  word(name: string): string;
  /** One of these words, in any letter case. It is returned as it is spelt here. */
  keyword<Word extends string>(...words: readonly Word[]): Word;
  atEnd(): boolean;
  /** Gives WA, with this reason. */
  reject(reason: string): never;
}

const MAX_INTEGER_LENGTH = 10_000;

function lowerAscii(text: string): string {
  return text.replaceAll(/[A-Z]+/g, (letters) => letters.toLowerCase());
}

/** A reader over a stream of tokens. `nextToken` returns `undefined` at the end. */
export function readerOf(nextToken: () => string | undefined, createError: (reason: string) => Error): Reader {
  let peeked: { readonly token: string | undefined } | undefined;
  let isEmpty = true;

  function reject(reason: string): never {
    throw createError(reason);
  }

  function word(name: string): string {
    const { token } = peeked ?? { token: nextToken() };
    peeked = undefined;
    if (token === undefined) reject(`the output ${isEmpty ? 'is empty' : 'ends early'}: expected ${name}`);
    isEmpty = false;
    return token;
  }

  function big(name: string, min: bigint | number, max: bigint | number): bigint {
    const token = word(name);
    if (!INTEGER.test(token)) reject(`${name} must be an integer, not ${quoteToken(token)}`);
    const value = token.length > MAX_INTEGER_LENGTH ? undefined : BigInt(token);
    if (value === undefined || !(value >= min && value <= max))
      reject(`${name} is ${quoteToken(token).slice(1, -1)}, outside ${min}..${max}`);
    return value;
  }

  return {
    int: (name, min, max) => Number(big(name, min, max)),
    big,
    real(name) {
      const token = word(name);
      if (!FLOAT.test(token) || !Number.isFinite(Number(token)))
        reject(`${name} must be a number, not ${quoteToken(token)}`);
      return Number(token);
    },
    word,
    keyword(...words) {
      const wanted = words.map(quoteToken).join(' or ');
      const token = word(wanted);
      return (
        words.find((known) => lowerAscii(known) === lowerAscii(token)) ??
        reject(`expected ${wanted}, found ${quoteToken(token)}`)
      );
    },
    atEnd: () => (peeked ??= { token: nextToken() }).token === undefined,
    reject,
  };
}

export function readerOver(text: string, createError: (reason: string) => Error): Reader {
  const token = /[^ \t-\r]+/g;
  let ended = false;
  return readerOf(() => {
    const found = ended ? undefined : token.exec(text)?.[0];
    ended = found === undefined;
    return found;
  }, createError);
}

/** Runs a checker, and rejects any output that it leaves unread. Returns the reason for WA, or undefined to accept. */
export async function runCheck(output: Reader, check: () => unknown): Promise<string | undefined> {
  try {
    // A checker that returns `false` must not be taken to have accepted.
    if ((await check()) !== undefined)
      throw new TypeError('it must return nothing, and call reject(reason) on a wrong output');
    if (!output.atEnd()) output.reject(`extra output after the answer: ${quoteToken(output.word('more'))}`);
    return undefined;
  } catch (error) {
    if (error instanceof Rejection) return error.message;
    throw error;
  }
}
