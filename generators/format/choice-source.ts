import { decimalText, FormatError, type Integer, lengthName, type Plan, type Source, type Spelling } from './source.js';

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
  readonly draws = true;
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
    this.#tokens.push(decimalText(value, decimals));
    return value;
  }

  word(name: string, shortest: number, longest: number, alphabet: readonly string[]): Spelling {
    const length = shortest === longest ? shortest : Number(this.#choose(lengthName(name), shortest, longest));
    const [at, letters] = [this.#tokens.push('') - 1, [] as string[]];
    const next = (): number => {
      const place = Number(this.#choose(name, 0, alphabet.length - 1));
      if (letters.push(alphabet[place] ?? '') === length) this.#tokens[at] = letters.join('');
      return place;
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

/** Writes an input whatever constraints it breaks: only its shape is wanted. */
export class Sketch extends ChoiceSource {
  override reject(): void {
    // The shape does not depend on the constraints.
  }
}
