/**
 * Tests of T cases, one number each, for a problem whose answer depends on special numbers (landmarks) and their sums.
 */
import type { Lines } from '../base/lines.js';
import type { Random } from '../base/random.js';
import { type Edge, edge, type Family, family } from '../recipes/recipes.js';

export interface Landmarks {
  /** The numbers that matter, such as the powers of 2, in rising order up to `max`. */
  readonly values: readonly bigint[];
  /** A case is from 1 to `max`, which is above `maxCases`. */
  readonly max: bigint;
  readonly maxCases: number;
}

const casesOf = (numbers: readonly bigint[]): Lines => [numbers.length, ...numbers];

/** Random landmarks, sums of a few, and other numbers of every scale. */
export function familiesAround({ values, max, maxCases }: Landmarks): Record<string, Family> {
  function sumOfFew(random: Random): bigint {
    const sum = Array.from({ length: random.int(2, 5) }, () => random.pick(values)).reduce((a, b) => a + b);
    return sum <= max ? sum : sumOfFew(random);
  }
  const familyOf = (sizes: readonly number[], draw: (random: Random) => bigint): Family =>
    family(sizes, (random, count) => casesOf(Array.from({ length: count }, () => draw(random))));
  const halfLandmarks = (draw: (random: Random) => bigint) => (random: Random) =>
    random.chance(0.5) ? random.pick(values) : draw(random);
  return {
    landmarks: familyOf([1, 2, 100], (random) => random.pick(values)),
    uniform: familyOf([1, 1000], (random) => random.big(1n, max)),
    'any-scale': familyOf(
      [10, maxCases],
      halfLandmarks((random) => random.bigOfAnyScale(1n, max)),
    ),
    'few-terms': familyOf([maxCases], halfLandmarks(sumOfFew)),
  };
}

/** Every landmark, its neighbours, every sum of two, and both ends of the bounds. */
export function edgesAround({ values, max, maxCases }: Landmarks): Record<string, Edge> {
  const edgeOf = (catches: string, numbers: () => bigint[]): Edge =>
    edge(catches, () => casesOf(numbers().filter((number) => number >= 1n && number <= max)));
  const many = (number: (index: bigint) => bigint) => () =>
    Array.from({ length: maxCases }, (_, index) => number(BigInt(index)));
  const largest = values.at(-1) ?? max;
  return {
    one: edgeOf('the smallest input', () => [1n]),
    two: edgeOf('a special case that stops at 1', () => [2n]),
    largest: edgeOf('an integer type that is too narrow', () => [max]),
    'largest-landmark': edgeOf('a table or a loop that stops too soon', () => [largest]),
    'every-landmark': edgeOf('a floating-point logarithm or root, or a short table', () => [...values]),
    'falling-landmarks': edgeOf('state kept from one case to the next', () => values.toReversed()),
    neighbours: edgeOf('numbers rounded to floating point, or an off-by-one', () =>
      values.flatMap((value) => [-2n, -1n, 0n, 1n, 2n].map((step) => value + step)),
    ),
    'two-terms': edgeOf('a move that overflows, or that is looked for only among small ones', () =>
      values.flatMap((value, index) => values.slice(0, index).map((smaller) => value + smaller)),
    ),
    'all-small': edgeOf(
      'a rule guessed from the first few numbers',
      many((index) => index + 1n),
    ),
    'all-large': edgeOf(
      'an input buffer that is too small',
      many((index) => max - index),
    ),
    'all-largest-landmark': edgeOf(
      'too much work for each case',
      many(() => largest),
    ),
  };
}
