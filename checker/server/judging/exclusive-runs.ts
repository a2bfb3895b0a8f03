import { setTimeout as sleep } from 'node:timers/promises';
import type { JudgeProcess } from './judge-process.js';

/** Lets one judging process at a time rerun a test alone, by pausing all the others on the machine. */
export class ExclusiveRuns {
  readonly #busy = new Set<JudgeProcess>();
  #queueTail = Promise.resolve();
  #current: Promise<void> | undefined;

  /** Waits for any exclusive run to end, then runs `work` as a judging that later exclusive runs will pause. */
  async track<Value>(judge: JudgeProcess, work: () => Promise<Value>): Promise<Value> {
    while (this.#current) await this.#current;
    this.#busy.add(judge);
    return work().finally(() => this.#busy.delete(judge));
  }

  enqueue(judge: JudgeProcess): void {
    this.#queueTail = this.#queueTail.then(async () => {
      if (!this.#busy.has(judge)) return;
      const began = performance.now();
      await (this.#current = this.#runAlone(judge));
      // Wait as long again, so that exclusive runs take at most half of the machine's time.
      await sleep(performance.now() - began, undefined, { ref: false });
    });
  }

  async #runAlone(judge: JudgeProcess): Promise<void> {
    await Promise.all(Array.from(this.#busy, (other) => other.pause('paused')));
    await judge.pause('alone');
    for (const other of this.#busy) other.resume();
    this.#current = undefined;
  }
}
