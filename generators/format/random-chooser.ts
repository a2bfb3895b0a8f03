import { type Chooser, clamp } from './choice-source.js';
import type { Random } from '../base/random.js';
import type { Integer, Plan } from './source.js';

type Style = (random: Random, min: Integer, max: Integer) => Integer;

const uniform: Style = (random, min, max) =>
  typeof min === 'number' && typeof max === 'number' ? random.int(min, max) : random.big(BigInt(min), BigInt(max));

function near(random: Random, centre: Integer, reach: number): Integer {
  const step = random.int(-reach, reach);
  return typeof centre === 'number' ? centre + step : centre + BigInt(step);
}

function within(random: Random, value: Integer, min: Integer, max: Integer): Integer {
  return value >= min && value <= max ? value : clamp(near(random, clamp(value, min, max), 1), min, max);
}

const tiny: Style = (random, min, max) => {
  const centre = clamp(typeof min === 'number' ? 0 : 0n, min, max);
  const reach = random.pick([1, 3, 8]);
  return typeof centre === 'number'
    ? uniform(random, clamp(centre - reach, min, max), clamp(centre + reach, min, max))
    : uniform(random, clamp(centre - BigInt(reach), min, max), clamp(centre + BigInt(reach), min, max));
};

const anyScale: Style = (random, min, max) =>
  typeof min === 'number' && typeof max === 'number' && Number.isSafeInteger(max - min)
    ? random.intOfAnyScale(min, max)
    : random.bigOfAnyScale(BigInt(min), BigInt(max));

const atBound: Style = (random, min, max) => clamp(near(random, random.pick([min, max]), 1), min, max);

const powerOfTwo: Style = (random, min, max) => {
  const power = 1n << BigInt(random.int(0, (max > -min ? max : -min).toString(2).length - 1));
  const signed = min < 0 && random.chance(0.5) ? -power : power;
  return within(random, random.chance(0.6) ? signed : near(random, signed, 1), min, max);
};

const PLAIN_STYLES = [uniform, tiny, anyScale, atBound, powerOfTwo];
const mixed: Style = (random, min, max) => random.pick(PLAIN_STYLES)(random, min, max);

/** Draws from a few values again and again. */
function repeating(kinds: number): Style {
  const pool: Integer[] = [];
  return (random, min, max) => {
    const value = (pool[random.int(0, kinds - 1)] ??= mixed(random, min, max));
    return within(random, value, min, max);
  };
}

function narrowed(min: Integer, max: Integer, reach: number): [Integer, Integer] {
  if (Number(max) - Number(min) <= reach) return [min, max];
  const simplest = BigInt(clamp(0, min, max));
  const [low, high] = [clamp(simplest - BigInt(reach), min, max), clamp(simplest + BigInt(reach), min, max)];
  return typeof min === 'number' ? [Number(low), Number(high)] : [low, high];
}

/** How large an input to draw. */
export interface Scale {
  /** The most that a length or a count may be. */
  readonly size: number;
  /** Every other value lies within 2^bits of the simplest that it may be. */
  readonly bits: number;
}

/** Picks values at random, in one style for each name, favouring those that break programs. */
export class RandomChooser implements Chooser {
  readonly #styles = new Map<string, Style>();
  readonly #reach: number;
  #planned: number[] = [];
  #valuesLeft: number;

  constructor(
    private readonly random: Random,
    private readonly scale: Scale,
    private readonly sizeNames: ReadonlySet<string>,
  ) {
    this.#reach = 2 ** scale.bits;
    // Once these are spent, lengths are as short as they may be, so nested lists don't multiply.
    this.#valuesLeft = 8 * scale.size + 256;
  }

  choose(name: string, min: Integer, max: Integer): Integer {
    this.#valuesLeft--;
    const planned = this.#planned.pop();
    if (planned !== undefined) return clamp(planned, min, max);
    if (!this.sizeNames.has(name)) return this.#styleOf(name)(this.random, ...narrowed(min, max, this.#reach));
    const longest = clamp(this.#valuesLeft > 0 ? this.scale.size : 0, min, max);
    return this.random.chance(0.4) ? longest : uniform(this.random, min, longest);
  }

  plan(values: Plan): void {
    this.#planned = values(this.random, this.#reach).toReversed();
  }

  #styleOf(name: string): Style {
    let style = this.#styles.get(name);
    if (!style) {
      style = this.random.pick([...PLAIN_STYLES, tiny, mixed, mixed, repeating(this.random.int(1, 4))]);
      this.#styles.set(name, style);
    }
    return style;
  }
}
