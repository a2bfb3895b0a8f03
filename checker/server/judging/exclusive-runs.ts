import { setTimeout as sleep } from 'node:timers/promises';
import type { JudgeProcess } from './judge-process.js';

/** Pauses a machine's judging processes while one of them runs a test alone. They take turns at that. */
export class ExclusiveRuns {
  readonly #busy = new Set<JudgeProcess>();
  #queueTail = Promise.resolve();
  #current: Promise<void> | undefined;

  /** Begins `work` outside any pause, and has the later ones hold it back. */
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
      // So that submissions near their limits can take no more than half of the others' time.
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
