import type { Random } from '../base/random.js';

export type Integer = number | bigint;

/** A word's length, and its letters in turn as their places in the alphabet. */
export interface Spelling {
  readonly length: number;
  next(): number;
}

/** Makes the next values at once. Unless its shape needs more, they lie within `reach` of their simplest. */
export type Plan = (random: Random, reach: number) => readonly number[];

/** Where a format's values come from: text that is read, or choices that are written as text. */
export interface Source {
  readonly draws: boolean;
  int(name: string, min: number, max: number): number;
  big(name: string, min: bigint, max: bigint): bigint;
  /** The real times 10^decimals. */
  real(name: string, min: bigint, max: bigint, decimals: number): bigint;
  word(name: string, shortest: number, longest: number, alphabet: readonly string[]): Spelling;
  eol(): void;
  /** Offers the next values to a random source, for shapes that chance alone would not hit. */
  plan(values: Plan): void;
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
