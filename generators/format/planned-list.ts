import type { IntsOptions } from './fields.js';
import type { Plan } from './source.js';

/**
 * Plans a whole list of distinct or sorted values, which independent draws would seldom give. The width of their range
 * is random, so they may be dense or sparse.
 */
export function planList(count: number, min: number, max: number, { distinct, sorted }: IntsOptions): Plan {
  return (random, radius) => {
    const minWidth = distinct ? Math.max(count - 1, 0) : 0;
    const maxWidth = Math.max(minWidth, Math.min(max - min, radius, Number.MAX_SAFE_INTEGER - 1));
    const width = random.chance(0.3) ? maxWidth : random.intOfAnyScale(minWidth, maxWidth);
    const low = Math.max(min, Math.min(max - width, -Math.floor(width / 2)));
    const values = distinct ? random.distinct(count, low, low + width) : random.ints(count, low, low + width);
    if (sorted || random.chance(0.1)) values.sort((a, b) => a - b);
    return !sorted && random.chance(0.5) ? values.reverse() : values;
  };
}
