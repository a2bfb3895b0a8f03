/** The interface between a format's primitives and their values. `TextSource` parses, and `ChoiceSource` generates. */
import type { Random } from '../base/random.js';

export type Integer = number | bigint;

/** A word's length, and its letters in turn as indexes into the alphabet. */
export interface WordReader {
  readonly length: number;
  next(): number;
}

/**
 * Generates the next several values together. They lie within `radius` of their simplest value, unless their
 * constraints need more room.
 */
export type Plan = (random: Random, radius: number) => readonly number[];

/** Where a format's values come from: text that is read, or choices that are written as text. */
export interface Source {
  /** True when generating, and false when parsing. */
  readonly isGenerating: boolean;
  int(name: string, min: number, max: number): number;
  big(name: string, min: bigint, max: bigint): bigint;
  /** The real times 10^decimals. */
  real(name: string, min: bigint, max: bigint, decimals: number): bigint;
  word(name: string, minLength: number, maxLength: number, alphabet: readonly string[]): WordReader;
  eol(): void;
  /** Proposes the next values, for structures that independent draws would seldom give. Only random sources use it. */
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

export function formatDecimal(scaled: bigint, decimals: number): string {
  const digits = (scaled < 0n ? -scaled : scaled).toString().padStart(decimals + 1, '0');
  const point = digits.length - decimals;
  return `${scaled < 0n ? '-' : ''}${digits.slice(0, point)}${decimals > 0 ? '.' : ''}${digits.slice(point)}`;
}
