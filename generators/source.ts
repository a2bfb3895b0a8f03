import type { Random } from './random.js';

export type Integer = number | bigint;

/** One value of an input, with the bounds that held where it stands. */
export interface Choice {
  readonly name: string;
  readonly min: Integer;
  readonly max: Integer;
  readonly value: Integer;
}

/**
 * An input as the shrinker sees it. Every value is an integer: a real counts its last decimal
 * place, and a word is its length (unless that is fixed) and then its letters' places in the alphabet.
 */
export interface Trace {
  readonly choices: Choice[];
  /** For each list, the index in `choices` at which each item starts, and then where the last ends. */
  readonly lists: number[][];
}

/** Where a format's values come from: text that is read, or choices that are written as text. */
export interface Source {
  readonly draws: boolean;
  int(name: string, min: number, max: number): number;
  big(name: string, min: bigint, max: bigint): bigint;
  /** The real times 10^decimals. */
  real(name: string, min: bigint, max: bigint, decimals: number): bigint;
  word(name: string, shortest: number, longest: number, alphabet: readonly string[]): string;
  eol(): void;
  /** Offers the next values to a random source, for shapes that chance alone would not hit. */
  plan(values: (random: Random) => number[]): void;
  reject(reason: string): void;
}

/** An input breaks its format. */
export class FormatError extends Error {
  override readonly name = 'FormatError';

  constructor(
    readonly reason: string,
    readonly line: number,
  ) {
    super(`line ${line}: ${reason}`);
  }
}

export function lengthName(word: string): string {
  return `length of ${word}`;
}

export function decimalText(scaled: bigint, decimals: number): string {
  const digits = (scaled < 0n ? -scaled : scaled).toString().padStart(decimals + 1, '0');
  const point = digits.length - decimals;
  return `${scaled < 0n ? '-' : ''}${digits.slice(0, point)}${decimals > 0 ? '.' : ''}${digits.slice(point)}`;
}
