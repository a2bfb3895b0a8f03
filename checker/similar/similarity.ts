/** The model of a comparison. */

export interface Source {
  readonly path: string;
  /** A language's id. */
  readonly language: string;
  readonly text: string;
}

export interface StudentSource extends Source {
  /** The path of the student's folder, or of the source if it lies in none. */
  readonly student: string;
  /** Undefined if it could be for any problem. */
  readonly problem: string | undefined;
}

export interface Pair {
  readonly a: StudentSource;
  readonly b: StudentSource;
  /** From 0 to 1. */
  readonly similarity: number;
}

/** The first and the last line, from 1. */
export type LineRange = readonly [first: number, last: number];

/** A stretch of code that two sources share. */
export interface Passage {
  readonly a: LineRange;
  readonly b: LineRange;
  readonly tokens: number;
}

/** A file that was not compared. */
export interface SkippedFile {
  readonly path: string;
  readonly reason: string;
}

export interface Comparison {
  /** The most similar first. */
  readonly pairs: readonly Pair[];
  /** The sources that have nothing to compare, or nobody to be compared with. */
  readonly skipped: readonly SkippedFile[];
  /** In the order of the first source. */
  readonly findPassages: (pair: Pair) => Passage[];
}
