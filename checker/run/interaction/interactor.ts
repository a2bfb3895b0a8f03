import type { InteractorResult } from '../../tools/protocols/protocol.js';
import type { CheckContext } from '../check/context.js';
import type { Pipe } from './pipe.js';

/** The two pipes between a submission and its interactor. */
export interface Connection {
  readonly toSubmission: Pipe;
  readonly fromSubmission: Pipe;
}

export interface InteractionContext extends CheckContext {
  /** The submission's limits, which bound how long the interactor may wait for it and how much it may read. */
  readonly wallMs: number;
  readonly outputBytes: number;
}

/** An interactor that is ready for one test. */
export interface InteractorSession {
  /** The file that says whether the interactor is computing, so that the submission is not charged for that time. */
  readonly statePath: string;
  /** `submissionState` is the same for the submission. Throws a `JudgeError` if the interactor fails. */
  interact(connection: Connection, submissionState: string): Promise<InteractorResult>;
  close?(): void;
}

/** Does all that can be done before the submission's clock starts. */
export type Interactor = (context: InteractionContext) => Promise<InteractorSession>;
