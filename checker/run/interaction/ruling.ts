import { JudgeError } from '../../base/errors.js';
import type { Run } from '../../sandbox/run.js';
import type { Turn } from '../execute.js';
import type { Failure } from '../verdict.js';
import type { Talk } from './interactor.js';

const FLUSH_HINT = '. It was waiting, not computing: does it end each line and flush its output?';

/** How the interactor ended. */
export type Ruling = (Talk & { readonly endedFirst: boolean }) | { readonly fault: unknown };

/** Whether the rejection was for what the submission said, rather than for how it ended. */
function rejectedFirst({ endedFirst, sawEnd }: Exclude<Ruling, { fault: unknown }>, { stop }: Run): boolean {
  // A module tells whether it met the end, which settles a race between a wrong move and a crash.
  return endedFirst || (sawEnd === false && stop === undefined);
}

/** An interactor that rejected first gives WA, whatever the submission did afterwards. */
export function ruleOnDialogue(turn: Turn, run: Run, ruling: Ruling): Failure | undefined {
  if ('fault' in ruling) {
    if (ruling.fault instanceof JudgeError) return { verdict: 'JE', message: ruling.fault.message };
    throw ruling.fault;
  }
  const { rejection, outputLength = 0 } = ruling;
  if (outputLength > turn.outputBytes()) return turn.failureOf({ ...run, stop: 'output' });
  const wrong: Failure | undefined = rejection === undefined ? undefined : { verdict: 'WA', message: rejection };
  if (wrong && rejectedFirst(ruling, run)) return wrong;
  const failure = turn.failureOf(run);
  if (!failure || run.stop !== 'wall') return failure ?? wrong;
  return 10 * run.cpuMs < run.wallMs ? { ...failure, message: failure.message + FLUSH_HINT } : failure;
}
