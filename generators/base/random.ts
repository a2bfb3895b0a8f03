import { uniformBigInt } from 'pure-rand/distribution/uniformBigInt';
import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { uniformInt } from 'pure-rand/distribution/uniformInt';
import { xoroshiro128plusFromState } from 'pure-rand/generator/xoroshiro128plus';
import type { RandomGenerator } from 'pure-rand/types/RandomGenerator';

/** Mixes every character into every word, so that neighbouring seeds give unrelated streams. */
function hashSeed(seed: string): number[] {
  return [1, 2, 3, 4].map((lane) => {
    let word = Math.imul(lane, 0x9e3779b9);
    for (let at = 0; at <= seed.length; at++) {
      word = Math.imul(word ^ (seed.codePointAt(at) ?? lane), 0x85ebca6b);
      word = Math.imul(word ^ (word >>> 13), 0xc2b2ae35);
      word ^= word >>> 16;
    }
    return word;
  });
}

/** A seeded source of random values: the same seed gives the same values on every machine. */
export class Random {
  readonly #generator: RandomGenerator;

  constructor(seed: number | string) {
    this.#generator = xoroshiro128plusFromState(hashSeed(String(seed)));
  }

  /** A uniform integer from `min` to `max`, both included. */
  int(min: number, max: number): number {
    if (!(min <= max) || !Number.isSafeInteger(min) || !Number.isSafeInteger(max)) {
      throw new RangeError(`random.int needs integers min <= max below 2^53, got ${min}, ${max}`);
    }
    return uniformInt(this.#generator, min, max);
  }

  ints(count: number, min: number, max: number): number[] {
    return Array.from({ length: count }, () => this.int(min, max));
  }

  /** A uniform `bigint` from `min` to `max`, both included. */
  big(min: bigint, max: bigint): bigint {
    if (min > max) throw new RangeError(`random.big needs min <= max, got ${min}, ${max}`);
    return uniformBigInt(this.#generator, min, max);
  }

  /** Like `big`, but every number of binary digits above `min` is as likely as any other. */
  bigOfAnyScale(min: bigint, max: bigint): bigint {
    const reach = 1n << BigInt(this.int(0, (max - min).toString(2).length));
    return this.big(min + reach / 2n > max ? min : min + reach / 2n, minBigInt(max, min + reach - 1n));
  }

  /** Like `int`, but every number of binary digits above `min` is as likely as any other. */
  intOfAnyScale(min: number, max: number): number {
    const reach = Number(1n << BigInt(this.int(0, (max - min).toString(2).length)));
    const low = min + Math.floor(reach / 2);
    return this.int(low > max ? min : low, Math.min(max, min + reach - 1));
  }

  /** A uniform real from `min` up to but not including `max`. */
  real(min: number, max: number): number {
    return min + uniformFloat64(this.#generator) * (max - min);
  }

  chance(probability: number): boolean {
    return this.real(0, 1) < probability;
  }

  pick<Item>(items: readonly Item[]): Item {
    if (items.length === 0) throw new RangeError('random.pick needs at least one item');
    return items[this.int(0, items.length - 1)] as Item;
  }

  /** A shuffled copy. */
  shuffle<Item>(items: readonly Item[]): Item[] {
    const result = [...items];
    for (let last = result.length - 1; last > 0; last--) {
      const other = this.int(0, last);
      [result[last], result[other]] = [result[other] as Item, result[last] as Item];
    }
    return result;
  }

  /** `count` different integers from `min` to `max`, in random order. */
  distinct(count: number, min: number, max: number): number[] {
    const chosen = new Set<number>();
    for (let top = max - count + 1; top <= max; top++) {
      const value = this.int(min, top);
      chosen.add(chosen.has(value) ? top : value);
    }
    return this.shuffle([...chosen]);
  }
}

function minBigInt(a: bigint, b: bigint): bigint {
  return a < b ? a : b;
}
