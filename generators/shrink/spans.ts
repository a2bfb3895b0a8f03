import type { Edit } from './redraw.js';
import type { Span } from './removal.js';
import { type Shrinking, spread, type Steps } from './shrinking.js';

/** Some things in a row, and the edits that do away with a span of them. */
export interface Row {
  readonly length: number;
  editsFor(span: Span): Iterable<Edit | undefined>;
}

/**
 * Tries spans of halving lengths, up to `breadth` of each length. It goes from the end, so that of
 * several failing items the first is kept. `look` is asked again after each success.
 */
export function* sweep(shrinking: Shrinking, breadth: number, look: () => Row | undefined): Steps {
  let row = look();
  for (let length = 2 ** Math.floor(Math.log2((row?.length ?? 0) / 2 + 0.5)); length >= 1; length /= 2) {
    for (let step = 0; row;) {
      const spans = Math.ceil(row.length / length);
      const index = spans <= breadth ? step : spread(spans, breadth)[step];
      if (index === undefined || index >= spans) break;
      const to = row.length - index * length;
      if (yield* shrinking.first(row.editsFor({ from: Math.max(0, to - length), to }))) row = look();
      else step++;
    }
  }
}
