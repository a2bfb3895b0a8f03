import { clamp } from '../../generators/format/choice-source.js';
import type { Format } from '../../generators/format/format.js';
import { compareChoices } from '../../generators/shrink/order.js';
import { drawWith } from '../../generators/shrink/redraw.js';
import { sizeNamesOf } from '../../generators/format/sizes.js';

/** Every input of at most `mostValues` values, each within `reach` of its simplest. Undefined past `mostDraws`. */
function inputsWithin({ definition }: Format<unknown>, mostValues: number, reach: number, mostDraws: number) {
  const [inputs, sizeNames] = [[], sizeNamesOf(definition)];
  for (let ranks = [], draws = 0; ++draws <= mostDraws;) {
    const counts = [];
    const choose = (name, min, max) => {
      const [simplest, steps] = [BigInt(clamp(0, min, max)), sizeNames.has(name) ? mostValues : reach];
      const [low, high] = [-steps, steps].map((step) => BigInt(clamp(simplest + BigInt(step), min, max)));
      return low + BigInt(ranks[counts.push(Number(high - low) + 1) - 1] ?? 0);
    };
    inputs.push(drawWith(definition, { choose }, mostValues) ?? []);
    const last = counts.findLastIndex((count, at) => (ranks[at] ?? 0) + 1 < count);
    if (last < 0) return inputs.flat();
    ranks = Array.from({ length: last + 1 }, (_, at) => (ranks[at] ?? 0) + Number(at === last));
  }
}

/** Every input of at most `mostValues` values, smallest first, with values as far from the simplest as `mostDraws` allows. */
export function smallInputs(format: Format<unknown>, mostValues: number, mostDraws: number) {
  let inputs = [];
  for (let reach = 1; reach <= mostDraws; reach += Math.ceil(reach / 8)) {
    const wider = inputsWithin(format, mostValues, reach, mostDraws);
    if (!wider || wider.length === inputs.length) break;
    inputs = wider;
  }
  return inputs.sort((a, b) => compareChoices(a.choices, b.choices));
}

export { traceOf } from '../../generators/format/format.js';
export { compareChoices };
