/** Classifies how a run ended, and describes it in words. */
import { constants } from 'node:os';
import { KIB, MIB } from '../base/limits.js';
import { formatEnglish, type Message, msg } from '../i18n/message.js';
import type { Run, RunLimits } from './run.js';

const SIGNAL_MEANINGS: Readonly<Record<string, Message>> = {
  SIGSEGV: msg('segmentation fault: an invalid memory access'),
  SIGABRT: msg('aborted: a failed assertion, an uncaught exception or abort()'),
  SIGFPE: msg('arithmetic error, such as an integer division by zero'),
  SIGBUS: msg('bus error: an invalid memory access'),
  SIGILL: msg('illegal instruction, often from a function that ends without returning its value'),
  SIGTRAP: msg('trap, often from undefined behaviour that the compiler noticed'),
  SIGKILL: msg('killed'),
  SIGTERM: msg('terminated'),
  SIGPIPE: msg('broken pipe: it wrote when nothing was reading'),
  SIGSYS: msg('a forbidden system call'),
  SIGXFSZ: msg('a file grew too large'),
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

function describeExit({ signal, exitStatus }: Pick<Run, 'signal' | 'exitStatus'>): Message {
  if (signal === 0) return msg('exited with status {status}', { status: exitStatus });
  const name = Object.entries(constants.signals).find(([, number]) => number === signal)?.[0] ?? `signal ${signal}`;
  const meaning = SIGNAL_MEANINGS[name];
  return meaning === undefined
    ? msg('was killed by {name}', { name })
    : msg('was killed by {name} ({meaning})', { name, meaning });
}

export function formatMebibytes(bytes: number): string {
  return `${Number((bytes / MIB).toFixed(1))} MiB`;
}

/** How a run ended, as the rest of a sentence about the program. */
export function explainEnd(
  run: Pick<Run, 'stop' | 'signal' | 'exitStatus'>,
  limits: RunLimits,
  outputBytes: number,
): Message {
  switch (run.stop) {
    case 'cpu':
      return msg('used more than {seconds} s of CPU time', { seconds: limits.cpuMs / 1000 });
    case 'wall':
      return msg('was still running after {seconds} s', { seconds: limits.wallMs / 1000 });
    case 'memory':
      return msg('used more than {size} of memory', { size: formatMebibytes(limits.memoryKb * KIB) });
    case 'output':
      return msg('printed more than {size}', { size: formatMebibytes(outputBytes) });
    case 'threads':
      return msg('had more than {count} threads at once', { count: limits.threads });
    case 'disk':
      return msg('wrote more than {size} of files', { size: formatMebibytes(limits.diskBytes) });
    case undefined:
      return describeExit(run);
  }
}

/** `explainEnd` in English. */
export function describeEnd(...end: Parameters<typeof explainEnd>): string {
  return formatEnglish(explainEnd(...end));
}
