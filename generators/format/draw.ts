import { type Chooser, ChoiceSource } from './choice-source.js';
import { type Definition, fieldsOver } from './fields.js';
import type { Random } from '../base/random.js';
import { RandomChooser, type Scale } from './random-chooser.js';
import { MAX_VALUES, sizeNamesOf } from './sizes.js';
import { FormatError } from './source.js';

const ATTEMPTS = 1000;
const ATTEMPTS_AT_ONE_SIZE = 50;

/** Made once: the shrinker meets it thousands of times, and a stack trace costs more than a draw. */
export const TOO_MANY_VALUES = new Error(`an input has over ${MAX_VALUES} values`);

/** A chooser that gives up after `most` values. */
export function bounded(chooser: Chooser, most: number): Chooser {
  let chosen = 0;
  return {
    choose(name, min, max) {
      if (++chosen > most) throw TOO_MANY_VALUES;
      return chooser.choose(name, min, max);
    },
    plan: (values) => chooser.plan?.(values),
  };
}

/** A valid input at this scale; smaller if its sizes multiply, as a grid's do, and larger if the format has none. */
export function drawAtRandom(definition: Definition<unknown>, random: Random, scale: Scale): string {
  let { size, bits } = scale;
  const usual = Math.min(64 * size + 4096, MAX_VALUES);
  for (let attempt = 1; ; attempt++) {
    const chooser = new RandomChooser(random, { size, bits }, sizeNamesOf(definition));
    const source = new ChoiceSource(bounded(chooser, size > 1 ? usual : MAX_VALUES));
    try {
      definition(fieldsOver(source));
      return source.text();
    } catch (error) {
      if (error === TOO_MANY_VALUES && size > 1) size = Math.ceil(size / 8);
      else if (!(error instanceof FormatError)) throw error;
      else if (attempt >= ATTEMPTS) {
        throw new Error(`no valid input of size ${scale.size} in ${ATTEMPTS} draws: ${error.reason}`, { cause: error });
      } else if (attempt % ATTEMPTS_AT_ONE_SIZE === 0) [size, bits] = [size + 1, 2 * bits];
    }
  }
}
