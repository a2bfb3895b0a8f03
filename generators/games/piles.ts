import type { Lines } from '../base/lines.js';
import type { Random } from '../base/random.js';

function xorOf(values: readonly number[]): number {
  return values.reduce((sum, value) => sum ^ value, 0);
}

/**
 * `count` values in `min..max` whose XOR is `target`. Random values almost never have a given XOR, so the last one is
 * computed, and the others are redrawn until it is in range. `max` must be below 2^31.
 */
export function valuesWithXor(random: Random, count: number, target: number, min: number, max: number): number[] {
  const values = random.ints(count - 1, min, max);
  let last = target ^ xorOf(values);
  for (let attempt = 0; last < min || last > max; attempt++) {
    if (count === 1 || attempt === 10_000) {
      throw new RangeError(`found no ${count} values in ${min}..${max} whose XOR is ${target}`);
    }
    const index = random.int(0, count - 2);
    const value = random.int(min, max);
    last ^= (values[index] ?? 0) ^ value;
    values[index] = value;
  }
  return random.shuffle([...values, last]);
}

/** The number of piles on one line, and the piles on the next. */
export function pilesLines(piles: readonly number[]): Lines {
  return [piles.length, piles];
}

/** Every list of one to `maxPiles` piles, each of `min` to `max` stones. */
export function* everyPiles(maxPiles: number, min: number, max: number): Generator<number[]> {
  for (let first = min; first <= max; first++) {
    yield [first];
    if (maxPiles > 1) for (const rest of everyPiles(maxPiles - 1, min, max)) yield [first, ...rest];
  }
}
