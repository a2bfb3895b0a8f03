import type { Message } from '../i18n/message.js';
import type { Difference } from './check/difference.js';

/** JE is the fault of the judge or the problem, never of the contestant. */
export type Verdict = 'AC' | 'WA' | 'TLE' | 'MLE' | 'OLE' | 'RTE' | 'CE' | 'JE';

/** The test case that was answered wrongly, in an input of several. */
export interface FailedCase {
  /** From 1. */
  readonly number: number;
  readonly count: number;
  /** The line of the input on which it starts. */
  readonly line: number;
  /** The start of its lines. */
  readonly input: string;
  /** The submission answers it rightly when it is the only case. */
  readonly passesAlone?: true | undefined;
}

/** The whole size in bytes of each text of which a result has only the start. `case` is the failed case's input. */
export type CutTexts = Readonly<Partial<Record<'input' | 'expected' | 'got' | 'stderr' | 'case', number | undefined>>>;

/** What a server's pages need besides. Only the option `addsPageDetails` adds them. */
export interface PageDetails {
  /** @internal The message or the explanation, in a form that can be translated. Missing if it is a checker's own. */
  readonly reason?: Message | undefined;
  /** @internal */
  readonly cut?: CutTexts | undefined;
}

export interface TestResult extends PageDetails {
  readonly name: string;
  readonly verdict: Verdict;
  readonly cpuMs: number;
  readonly wallMs: number;
  /** Peak resident memory. */
  readonly memoryKb: number;
  /** Why it failed; empty if it passed. */
  readonly message: string;
  /** Only if the problem or its checker scores single tests. */
  readonly score?: number;
  /** What the checker wrote for the judges. Only `verify` keeps it. */
  readonly feedback?: string | undefined;
  /** What the program wrote to stderr, if anything, cut short. */
  readonly stderr?: string;
  /** For a failed test or the user's own input, the start of its input, its answer and the program's output. */
  readonly input?: string;
  readonly expected?: string;
  readonly got?: string;
  /** For a wrong answer. */
  readonly difference?: Difference | undefined;
  /** Only for a submission's first wrong answer. */
  readonly case?: FailedCase | undefined;
  /** For a failed interactive test, the last lines that the two sides wrote. */
  readonly dialogue?: string;
  /** For a failed edge case, the mistake that it is aimed at. */
  readonly catches?: string;
  /** With `debug`: it passed, but the run with sanitizers did not reach its end. */
  readonly unchecked?: true;
}
