/** Guesses the limits that a statement gives, from tests that stop short of them. */
import type { IntegerFacts } from './survey/integer-facts.js';

/**
 * How far a format goes beyond the tests.
 * - `exact` has every property that all the tests have.
 * - `rounded` also has them, but its upper bounds are round numbers and its alphabets are whole.
 * - `relaxed` lacks the properties that the tests may have by chance, and allows values down to 1.
 * - `loose` allows 0 too.
 */
export type Latitude = 'exact' | 'rounded' | 'relaxed' | 'loose';

export const isRelaxed = (latitude: Latitude): boolean => latitude === 'relaxed' || latitude === 'loose';

/** Hours, days, letters, minutes and degrees. */
const NATURAL_BOUNDS = [12n, 23n, 24n, 26n, 31n, 59n, 60n, 180n, 359n, 360n, 365n, 366n];
/** With this many values for each possible one, the tests would have had a larger if there were one. */
const SAMPLES_PER_VALUE = 4;
const CLASSES = ['123456789', 'abcdefghijklmnopqrstuvwxyz', 'ABCDEFGHIJKLMNOPQRSTUVWXYZ'];
/** Fewer letters of a class, such as `ACGT`, were chosen on purpose. */
const MIN_LETTERS = 8;

/** The round number that a statement would give as the bound, where the largest magnitude seen is `size`. */
export function roundBound(size: bigint, { count, min, max }: IntegerFacts): bigint {
  const isBinary = size > 7n && [size, size + 1n].some((power) => (power & (power - 1n)) === 0n);
  const isChosen = /^(?:\d0+|\d0{2,}\d|9{2,})$/.test(String(size)) || NATURAL_BOUNDS.includes(size) || isBinary;
  if (size <= 0n || isChosen || count >= SAMPLES_PER_VALUE * (max - min + 1)) return size;
  if (size < 10n) return 10n;
  const unit = 10n ** BigInt(String(size).length - 1);
  return unit * ([2n, 3n, 5n].find((digit) => digit * unit >= size) ?? 10n);
}

/** Fills the holes in a large set of digits or letters. One that is nearly whole is completed at its ends too. */
export function completeAlphabet(letters: readonly string[]): string[] {
  const added = CLASSES.flatMap((all) => {
    const places = Array.from(all).flatMap((letter, place) => (letters.includes(letter) ? place : []));
    if (places.length < MIN_LETTERS) return [];
    return Array.from(places.length >= 0.8 * all.length ? all : all.slice(places[0], places.at(-1)));
  });
  return [...new Set([...letters, ...added])];
}
