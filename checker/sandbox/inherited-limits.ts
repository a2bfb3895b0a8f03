/** Hard limits that the judge inherited, as from `ulimit`, and could not raise. They must not cause a verdict. */
import { constants } from 'node:os';
import { JudgeError } from '../base/errors.js';
import type { Run } from './run.js';

/** In the order of `enum rlimit_name`, from 1: the limit, its `ulimit` flag and its systemd setting. */
const LIMITS = [
  ['stack', '-s', 'LimitSTACK'],
  ['CPU time', '-t', 'LimitCPU'],
  ['file size', '-f', 'LimitFSIZE'],
  ['address space', '-v', 'LimitAS'],
  ['data size', '-d', 'LimitDATA'],
] as const;

const STACK_OVERFLOW = /stack overflow|overflowed its stack|Segmentation fault/i;

function mayHaveOverflowed({ stop, signal, exitStatus, stderr }: Run): boolean {
  if (stop !== undefined || (signal === 0 && exitStatus === 0)) return false;
  return signal === constants.signals.SIGSEGV || STACK_OVERFLOW.test(stderr.toString());
}

/**
 * The error for an inherited limit that is too low. With a low stack limit the run still starts, and its result counts
 * unless it may have overflowed. With any other low limit it never starts.
 */
export function inheritedLimitError(code: number, run: Run): JudgeError | undefined {
  const [name, flag, setting] = LIMITS[code - 1] ?? LIMITS[0];
  if (name === 'stack' && !mayHaveOverflowed(run)) return undefined;
  const lead = name === 'stack' ? 'the program crashed, perhaps only because the' : 'the';
  return new JudgeError(
    `${lead} ${name} limit that Grundy inherited is lower than this run's limits, and Grundy can't raise it. ` +
      `Start Grundy from a shell where "ulimit -H ${flag}" says unlimited, or give its service ${setting}=infinity.`,
  );
}
