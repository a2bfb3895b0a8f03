import type { Run } from '../../sandbox/run.js';

/** A score as a check names it: in score.txt, in score_multiplier.txt, or by testlib's `quitp`. */
export interface Points {
  readonly kind: 'score' | 'multiplier' | 'testlib';
  readonly value: number;
}

/** What a check or an interactor made of a submission. */
export interface Judgement {
  /** Why the submission is wrong, if it is. */
  readonly rejection: string | undefined;
  readonly points?: Points | undefined;
  /** What an ICPC validator wrote for the judges. */
  readonly feedback?: string | undefined;
}

export interface CheckFiles {
  readonly input: string;
  readonly answer: string;
  /** The folder that it runs in, and may write in. */
  readonly feedback: string;
  /** Saves the output as a file. It is missing for an interactor. */
  readonly output: (() => string) | undefined;
}

/** How a program that checks is called, and how it answers. */
export interface Convention {
  readonly takesStdin: boolean;
  words(files: CheckFiles): string[];
  /** For a run that exited by itself. A string says how it broke the convention. */
  judgement(run: Run, fileIn: (name: string) => string | undefined): Judgement | string;
}
