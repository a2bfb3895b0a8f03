/** Passes that look for smaller failures afresh, where no edit of the best one leads. */
import { type Chooser, clamp } from '../format/choice-source.js';
import { Random } from '../base/random.js';
import { RandomChooser } from '../format/random-chooser.js';
import type { Integer } from '../format/source.js';
import { type Drawn, drawWith } from './redraw.js';
import type { Shrinking, Steps } from './shrinking.js';

const DRAWS_FOR_EACH_RUN = 16;
const MOST_VALUES = 64;

/** The value that is `rank` places from the simplest, in the order 0, 1, -1, 2, -2, ... */
function valueAt(rank: number, min: Integer, max: Integer): bigint {
  const simplest = BigInt(clamp(0, min, max));
  const [above, below] = [Number(max) - Number(simplest), Number(simplest) - Number(min)];
  const both = Math.min(above, below);
  if (rank <= 2 * both) return simplest + BigInt(rank % 2 === 1 ? (rank + 1) / 2 : -rank / 2);
  return simplest + BigInt(above > below ? rank - both : both - rank);
}

/** Every input whose values' ranks add up to `weight` or less, though only those that reach it are given. */
function* inputsOfWeight({ definition, best }: Shrinking, weight: number): Generator<Drawn | undefined> {
  for (let ranks: number[] = []; ;) {
    const [highest, planned] = [[] as number[], ranks];
    let left = weight;
    const choose: Chooser['choose'] = (_name, min, max) => {
      const rank = planned[highest.length] ?? 0;
      highest.push(Math.min(left, Number(BigInt(max) - BigInt(min))));
      left -= rank;
      return valueAt(rank, min, max);
    };
    const drawn = drawWith(definition, { choose }, Math.min(best.choices.length, MOST_VALUES));
    yield left === 0 ? drawn : undefined;
    const last = highest.findLastIndex((most, at) => (planned[at] ?? 0) < most);
    if (last < 0) return;
    ranks = Array.from({ length: last + 1 }, (_, at) => (planned[at] ?? 0) + Number(at === last));
  }
}

function* simplestFirst(shrinking: Shrinking, draws: number): Generator<Drawn | undefined> {
  for (let weight = 0, left = draws; ; weight++) {
    for (const drawn of inputsOfWeight(shrinking, weight)) {
      if (left-- === 0) return;
      yield drawn;
    }
  }
}

export function trySimplest(shrinking: Shrinking, runs: number): Steps<boolean> {
  return shrinking.search(simplestFirst(shrinking, DRAWS_FOR_EACH_RUN * runs), runs);
}

/** Small random inputs. Some keep the start of the best input, or most of its values. */
function* nearby({ definition, best, sizeNames }: Shrinking, draws: number): Generator<Drawn | undefined> {
  const random = new Random(best.text.slice(0, 1000));
  const most = Math.min(best.choices.length, MOST_VALUES);
  for (let draw = 0; draw < draws; draw++) {
    const scale = { size: random.intOfAnyScale(1, most), bits: random.pick([2, 3, 4, 6, Infinity]) };
    const fresh = new RandomChooser(random, scale, sizeNames);
    const isShort = best.choices.length <= MOST_VALUES;
    const [prefix, keptShare] = isShort ? [random.int(0, most - 1), random.pick([0, 0.5, 0.8])] : [0, 0];
    let at = 0;
    const choose: Chooser['choose'] = (name, min, max) => {
      const [old, drawn] = [best.choices[at++], fresh.choose(name, min, max)];
      return old?.name === name && (at <= prefix || random.chance(keptShare)) ? clamp(old.value, min, max) : drawn;
    };
    yield drawWith(definition, { choose, plan: (values) => fresh.plan(values) }, most);
  }
}

export function tryRandom(shrinking: Shrinking, runs: number): Steps<boolean> {
  return shrinking.search(nearby(shrinking, DRAWS_FOR_EACH_RUN * runs), runs);
}
