import { ChoiceSource, clamp } from './choice-source.js';
import { type Definition, fieldsOver } from './fields.js';

/** Writes an input whatever constraints it breaks: only its shape is wanted. */
class Sketch extends ChoiceSource {
  override reject(): void {
    // The shape does not depend on the constraints.
  }
}

/** How many values and lines there are when each value is `offset(name)` above its smallest. */
function extent(definition: Definition<unknown>, offset: (name: string) => number): number {
  let values = 0;
  const sketch = new Sketch({
    choose(name, min, max) {
      values++;
      return clamp(BigInt(clamp(0, min, max)) + BigInt(offset(name)), min, max);
    },
  });
  definition(fieldsOver(sketch));
  return values + sketch.text().split('\n').length;
}

/**
 * The names of the values that are lengths or counts. A format does not mark them, so they are
 * found by trial: changing one of them changes how much input follows.
 */
export function findSizes(definition: Definition<unknown>): Set<string> {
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
