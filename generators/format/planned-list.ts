import type { IntsOptions } from './fields.js';
import type { Plan } from './source.js';

/** Distinct or sorted values, which single draws would seldom give. They lie close together or far apart. */
export function plannedList(count: number, min: number, max: number, { distinct, sorted }: IntsOptions): Plan {
  return (random, reach) => {
    const least = distinct ? Math.max(count - 1, 0) : 0;
    const widest = Math.max(least, Math.min(max - min, reach, Number.MAX_SAFE_INTEGER - 1));
    const width = random.chance(0.3) ? widest : random.intOfAnyScale(least, widest);
    const low = Math.max(min, Math.min(max - width, -Math.floor(width / 2)));
    const values = distinct ? random.distinct(count, low, low + width) : random.ints(count, low, low + width);
    if (sorted || random.chance(0.1)) values.sort((a, b) => a - b);
    return !sorted && random.chance(0.5) ? values.reverse() : values;
  };
}
