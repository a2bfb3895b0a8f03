/** Splits an input of several test cases by its format. */
import { createFields } from './fields.js';
import type { Format } from './format.js';
import { FormatError } from './source.js';
import { TextSource } from './text-source.js';

/**
 * The offset at which each item of the input's one outer list starts, and then the offset of the list's end. Undefined
 * if the input has no such list or several, or breaks the format.
 */
export function findItemOffsets({ definition }: Format<unknown>, text: string): number[] | undefined {
  const source = new TextSource(text, false);
  const offsets: number[] = [];
  let depth = 0;
  let outerLists = 0;
  const ignore = (): void => undefined;
  const fields = createFields(source, {
    value: ignore,
    reserve: () => ignore,
    openList() {
      if (depth++ === 0) outerLists++;
    },
    openItem() {
      if (depth === 1) offsets.push(source.mark());
    },
    closeList() {
      if (--depth === 0) offsets.push(source.mark());
    },
  });
  try {
    definition(fields);
    source.end();
  } catch (error) {
    if (error instanceof FormatError) return undefined;
    throw error;
  }
  return outerLists === 1 ? offsets : undefined;
}
