/** The search over spans that several passes share, as in delta debugging. */
import type { Edit } from './redraw.js';
import type { Span } from './deletion-edits.js';
import { type Shrinker, spreadIndexes, type Steps } from './shrinking.js';

/** A sequence, and the edits that delete or simplify a span of it. */
export interface Sequence {
  readonly length: number;
  editsFor(span: Span): Iterable<Edit | undefined>;
}

/**
 * Tries spans of halving lengths, up to `breadth` of each length. It goes from the end, so that of
 * several failing items the first is kept. `getSequence` is called again after each success.
 */
export function* trySpans(shrinker: Shrinker, breadth: number, getSequence: () => Sequence | undefined): Steps {
  let sequence = getSequence();
  for (let length = 2 ** Math.floor(Math.log2((sequence?.length ?? 0) / 2 + 0.5)); length >= 1; length /= 2) {
    for (let step = 0; sequence;) {
      const spans = Math.ceil(sequence.length / length);
      const index = spans <= breadth ? step : spreadIndexes(spans, breadth)[step];
      if (index === undefined || index >= spans) break;
      const to = sequence.length - index * length;
      if (yield* shrinker.tryEdits(sequence.editsFor({ from: Math.max(0, to - length), to }))) sequence = getSequence();
      else step++;
    }
  }
}
