/** Infers which of a format's values are sizes, that is, lengths or counts. */
import { clamp, UncheckedSource } from './choice-source.js';
import { type Definition, createFields } from './fields.js';

const sizeNamesCache = new WeakMap<Definition<unknown>, ReadonlySet<string>>();

/** Counts the values, items and lines of the input in which each value is its simplest plus `offset(name)`. */
function measureInput(definition: Definition<unknown>, offset: (name: string) => number): number {
  let parts = 0;
  const count = (): void => {
    requireDrawable(++parts);
  };
  const source = new UncheckedSource({
    choose: (name, min, max) => clamp(BigInt(clamp(0, min, max)) + BigInt(offset(name)), min, max),
  });
  definition(createFields(source, { value: count, openItem: count, openList: count, closeList: count }));
  return parts + source.text().split('\n').length;
}

export const MAX_VALUES = 4_000_000;

function requireDrawable(parts: number): void {
  if (parts > 2 * MAX_VALUES) throw new RangeError(`even its smallest inputs have over ${MAX_VALUES} values`);
}

/** A format does not mark its sizes, so they are found by experiment: changing one changes how much input follows. */
function findSizes(definition: Definition<unknown>): Set<string> {
  const sizes = new Set<string>();
  // Several bases, so that each branch of a format that depends on a small tag is seen.
  for (const base of [0, 1, 2, 3]) {
    const names = new Set<string>();
    const baseline = measureInput(definition, (name) => (names.add(name), base));
    for (const changed of names) {
      if (measureInput(definition, (name) => base + (name === changed ? 2 : 0)) !== baseline) sizes.add(changed);
    }
  }
  return sizes;
}

export function sizeNamesOf(definition: Definition<unknown>): ReadonlySet<string> {
  const sizes = sizeNamesCache.get(definition) ?? findSizes(definition);
  sizeNamesCache.set(definition, sizes);
  return sizes;
}
