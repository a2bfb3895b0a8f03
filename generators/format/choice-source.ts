/** Generates input text from a sequence of choices, which may be random, replayed or enumerated. */
import {
  formatDecimal,
  FormatError,
  type Integer,
  lengthName,
  type Plan,
  type Source,
  type WordReader,
} from './source.js';

/** Picks each value of an input in turn. */
export interface Chooser {
  choose(name: string, min: Integer, max: Integer): Integer;
  plan?(values: Plan): void;
}

/** The value in `min..max` that is nearest to `value`. */
export function clamp(value: Integer, min: Integer, max: Integer): Integer {
  return value < min ? min : value > max ? max : value;
}

/** Writes the values that a chooser picks, as text that passes the strict validator. */
export class ChoiceSource implements Source {
  readonly isGenerating = true;
  readonly #lines: string[] = [];
  #tokens: (Integer | string)[] = [];

  constructor(private readonly chooser: Chooser) {}

  int(name: string, min: number, max: number): number {
    const value = Number(this.#choose(name, min, max));
    this.#tokens.push(value);
    return value;
  }

  big(name: string, min: bigint, max: bigint): bigint {
    const value = BigInt(this.#choose(name, min, max));
    this.#tokens.push(value);
    return value;
  }

  real(name: string, min: bigint, max: bigint, decimals: number): bigint {
    const value = BigInt(this.#choose(name, min, max));
    this.#tokens.push(formatDecimal(value, decimals));
    return value;
  }

  word(name: string, minLength: number, maxLength: number, alphabet: readonly string[]): WordReader {
    const length = minLength === maxLength ? minLength : Number(this.#choose(lengthName(name), minLength, maxLength));
    const at = this.#tokens.push('') - 1;
    const letters: string[] = [];
    const next = (): number => {
      const index = Number(this.#choose(name, 0, alphabet.length - 1));
      if (letters.push(alphabet[index] ?? '') === length) this.#tokens[at] = letters.join('');
      return index;
    };
    return { length, next };
  }

  eol(): void {
    this.#lines.push(`${this.#tokens.join(' ')}\n`);
    this.#tokens = [];
  }

  plan(values: Plan): void {
    this.chooser.plan?.(values);
  }

  reject(reason: string): void {
    throw new FormatError(reason, this.#lines.length + 1);
  }

  text(): string {
    return this.#lines.join('') + this.#tokens.join(' ');
  }

  #choose(name: string, min: Integer, max: Integer): Integer {
    if (min > max) this.reject(`no ${name} lies in ${min}..${max}`);
    return this.chooser.choose(name, min, max);
  }
}

/** Ignores violated constraints, for callers that need only an input's structure. */
export class UncheckedSource extends ChoiceSource {
  override reject(): void {
    // The structure does not depend on the constraints.
  }
}
