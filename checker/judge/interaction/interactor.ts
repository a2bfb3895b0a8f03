import type { Case } from '../check.js';
import type { Judgement } from '../protocols/protocol.js';
import type { Pipe } from './pipe.js';

/** The pipes as the interactor has them. */
export interface Line {
  readonly toSubmission: Pipe;
  readonly fromSubmission: Pipe;
}

/** What an interactor made of one run. */
export interface Talk extends Judgement {
  /** Whether it had met the end of the submission's output. Known only of a module. */
  readonly sawEnd?: boolean;
  /** The time that it spent working, and so kept the submission waiting. */
  readonly busyMs: number;
  readonly outputLength?: number;
  /** The last lines, where it can tell them. */
  readonly dialogue?: string;
}

/** Holds one dialogue at a time. It throws a `JudgeError` if it fails. */
export type Interactor = (test: Case, line: Line, outputBytes: number) => Promise<Talk>;
