/** Classifies how a run ended, and describes it in words. */
import { constants } from 'node:os';
import { KIB, MIB } from '../base/limits.js';
import type { Run, RunLimits } from './run.js';

const SIGNAL_MEANINGS: Readonly<Record<string, string>> = {
  SIGSEGV: 'segmentation fault: an invalid memory access',
  SIGABRT: 'aborted: a failed assertion, an uncaught exception or abort()',
  SIGFPE: 'arithmetic error, such as an integer division by zero',
  SIGBUS: 'bus error: an invalid memory access',
  SIGILL: 'illegal instruction, often from a function that ends without returning its value',
  SIGTRAP: 'trap, often from undefined behaviour that the compiler noticed',
  SIGKILL: 'killed',
  SIGTERM: 'terminated',
  SIGPIPE: 'broken pipe: it wrote when nothing was reading',
  SIGSYS: 'a forbidden system call',
  SIGXFSZ: 'a file grew too large',
};

export function exitedCleanly({ stop, signal, exitStatus }: Run): boolean {
  return stop === undefined && signal === 0 && exitStatus === 0;
}

/** What an operator, a service manager or the kernel's OOM killer sends. */
const OUTSIDE_SIGNALS = (['SIGTERM', 'SIGKILL', 'SIGINT', 'SIGHUP'] as const).map((name) => constants.signals[name]);

/** Whether a signal from outside may have ended the run. A runtime that catches signal N exits with 128 + N. */
export function mayBeKilledFromOutside({ stop, signal, exitStatus }: Run): boolean {
  return stop === undefined && OUTSIDE_SIGNALS.includes(signal || exitStatus - 128);
}

function describeExit({ signal, exitStatus }: Pick<Run, 'signal' | 'exitStatus'>): string {
  if (signal === 0) return `exited with status ${exitStatus}`;
  const name = Object.entries(constants.signals).find(([, number]) => number === signal)?.[0] ?? `signal ${signal}`;
  const meaning = SIGNAL_MEANINGS[name];
  return `was killed by ${name}${meaning === undefined ? '' : ` (${meaning})`}`;
}

export function formatMebibytes(bytes: number): string {
  return `${Number((bytes / MIB).toFixed(1))} MiB`;
}

/** How a run ended, as the rest of a sentence about the program. */
export function describeEnd(
  run: Pick<Run, 'stop' | 'signal' | 'exitStatus'>,
  limits: RunLimits,
  outputBytes: number,
): string {
  switch (run.stop) {
    case 'cpu':
      return `used more than ${limits.cpuMs / 1000} s of CPU time`;
    case 'wall':
      return `was still running after ${limits.wallMs / 1000} s`;
    case 'memory':
      return `used more than ${formatMebibytes(limits.memoryKb * KIB)} of memory`;
    case 'output':
      return `printed more than ${formatMebibytes(outputBytes)}`;
    case 'threads':
      return `had more than ${limits.threads} threads at once`;
    case 'disk':
      return `wrote more than ${formatMebibytes(limits.diskBytes)} of files`;
    case undefined:
      return describeExit(run);
  }
}
