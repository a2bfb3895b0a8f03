import type { LoadedTest } from '../check/checker.js';
import type { Judgement } from '../../tools/protocols/protocol.js';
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
  readonly outputLength?: number;
  /** The last lines, where it can tell them. */
  readonly dialogue?: string;
}

/** Files that say whether each party is computing. Supervisors keep them up to date, and remove them. */
export interface States {
  readonly submission: string;
  readonly interactor: string;
}

/** Holds one dialogue at a time. */
export interface Interactor {
  /** Where the kernel gives the state of an interactor that is one of the judge's own threads. */
  readonly threadState?: string | undefined;
  /** Throws a `JudgeError` if the interactor fails. */
  talk(test: LoadedTest, line: Line, outputBytes: number, states: States): Promise<Talk>;
}
