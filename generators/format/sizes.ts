import { clamp, Sketch } from './choice-source.js';
import { type Definition, fieldsOver } from './fields.js';

const found = new WeakMap<Definition<unknown>, ReadonlySet<string>>();

/** How many values, items and lines there are when each value is `offset(name)` above its smallest. */
function extent(definition: Definition<unknown>, offset: (name: string) => number): number {
  let parts = 0;
  const count = (): void => {
    requireDrawable(++parts);
  };
  const sketch = new Sketch({
    choose: (name, min, max) => clamp(BigInt(clamp(0, min, max)) + BigInt(offset(name)), min, max),
  });
  definition(fieldsOver(sketch, { value: count, openItem: count, openList: count, closeList: count }));
  return parts + sketch.text().split('\n').length;
}

/** The most values that are drawn for one input. */
export const MAX_VALUES = 4_000_000;

function requireDrawable(parts: number): void {
  if (parts > 2 * MAX_VALUES) throw new RangeError(`even its smallest inputs have over ${MAX_VALUES} values`);
}

/**
 * The names of the values that are lengths or counts. A format does not mark them, so they are
 * found by trial: changing one of them changes how much input follows.
 */
function findSizes(definition: Definition<unknown>): Set<string> {
  const sizes = new Set<string>();
  // Several bases, so that each branch of a format that depends on a small tag is seen.
  for (const base of [0, 1, 2, 3]) {
    const names = new Set<string>();
    const usual = extent(definition, (name) => (names.add(name), base));
    for (const changed of names) {
      if (extent(definition, (name) => base + (name === changed ? 2 : 0)) !== usual) sizes.add(changed);
    }
  }
  return sizes;
}

export function sizeNamesOf(definition: Definition<unknown>): ReadonlySet<string> {
  const sizes = found.get(definition) ?? findSizes(definition);
  found.set(definition, sizes);
  return sizes;
}
