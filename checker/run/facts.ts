import type { Message } from '../i18n/message.js';
import type { Run } from '../sandbox/run.js';
import type { CheckResult } from '../tools/protocols/protocol.js';
import type { Transcript } from '../tools/thread/transcript.js';
import type { InteractorOutcome } from './interaction/interaction.js';

export type Usage = Pick<Run, 'cpuMs' | 'wallMs' | 'memoryKb'>;

/** What happened when a submission ran on a test. `execute` gathers these, and `decideVerdict` weighs them. */
export interface Facts {
  /** Its `output` is what is checked: stdout, the output file, or a testlib interactor's log. */
  readonly run: Run;
  /** If the output file is missing, a message that says what the submission wrote instead. */
  readonly missingOutput?: Message | undefined;
  readonly interactor?: InteractorOutcome | undefined;
  /** Undefined if the test had failed before its output was checked. */
  checker?: CheckResult | { readonly fault: string };
  /** In a multi-pass problem, the other facts are those of the last pass. */
  readonly pass?: Pass;
  readonly transcript?: Transcript | undefined;
}

export interface Pass {
  /** From 1. */
  readonly number: number;
  /** The validator left an input for another pass. */
  readonly requestsNext: boolean;
  /** The highest figures of all the passes. */
  readonly peak: Usage;
}
