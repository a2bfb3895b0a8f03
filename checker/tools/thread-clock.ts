import { readFileSync } from 'node:fs';

interface Reading {
  readonly cpuMs: number;
  readonly queuedMs: number;
}

/** Undefined where the kernel keeps no scheduler statistics, or once the thread has ended. */
function read(procFolder: string | undefined): Reading | undefined {
  if (procFolder === undefined) return undefined;
  try {
    const [cpuNs = 0, queuedNs = 0] = readFileSync(`${procFolder}/schedstat`, 'latin1').split(' ').map(Number);
    return { cpuMs: cpuNs / 1e6, queuedMs: queuedNs / 1e6 };
  } catch {
    return undefined;
  }
}

/** The time that is charged to one call on a thread. Waiting for a core is not, so a busy machine gives no JE. */
export class ThreadClock {
  #chargedMs = 0;
  #lastTickMs = performance.now();
  #last: Reading | undefined;

  /** Returns all that has been charged. With `maySleep`, only CPU time is added. */
  advance(procFolder: string | undefined, maySleep: boolean): number {
    const now = performance.now();
    const reading = read(procFolder);
    const elapsedMs = now - this.#lastTickMs;
    if (reading && this.#last)
      this.#chargedMs += maySleep
        ? reading.cpuMs - this.#last.cpuMs
        : elapsedMs - (reading.queuedMs - this.#last.queuedMs);
    else this.#chargedMs += elapsedMs;
    this.#last = reading;
    this.#lastTickMs = now;
    return this.#chargedMs;
  }
}
