/** What one test of a scoring problem gives. */
export interface TestScoring {
  /** Its score if the check accepts and names none. Null where the check must name one. */
  readonly accepted: number | null;
  readonly rejected?: number;
  /** What becomes of a score that the check names. A `bounded` one may not exceed `accepted`. */
  readonly checkerScore: 'forbidden' | 'ignored' | 'bounded' | 'free';
  /** The lowest `free` score. */
  readonly min?: number;
  /** The points by which a testlib checker means full marks. */
  readonly outOf?: number;
}

/** The options of the legacy ICPC default grader. */
export interface Grader {
  /** A rejected member ends the group. */
  readonly breaks: boolean;
  readonly accepts: 'all' | 'any' | 'always';
  readonly ignoresSample: boolean;
}

export type Aggregation = 'pass-fail' | 'sum' | 'min' | 'max' | 'avg';

/** A node of the tree that adds up a scoring problem's tests. */
export interface Group {
  /** Empty for the whole problem. */
  readonly name: string;
  /** Groups, and the names of tests. */
  readonly members: readonly (Group | string)[];
  readonly aggregation: Aggregation;
  readonly maxScore: number | null;
  /** The groups that must pass for this one to count. */
  readonly requires?: readonly string[];
  readonly grader?: Grader;
}

export function aggregate(aggregation: Exclude<Aggregation, 'pass-fail'>, scores: readonly number[]): number {
  if (scores.length === 0) return 0;
  if (aggregation === 'min' || aggregation === 'max') return scores.reduce((a, b) => Math[aggregation](a, b));
  const sum = scores.reduce((a, b) => a + b);
  // Without the rounding, three thirds of 100 would not make 100.
  return Number((aggregation === 'avg' ? sum / scores.length : sum).toPrecision(11));
}
