import { setTimeout as sleep } from 'node:timers/promises';
import type { JudgeProcess } from './process.js';

/** Pauses a machine's judging processes while one of them runs a test alone. They take turns at that. */
export class Pauses {
  readonly #busy = new Set<JudgeProcess>();
  #lastTurn = Promise.resolve();
  #pause: Promise<void> | undefined;

  /** Begins `work` outside any pause, and has the later ones hold it back. */
  async around<Value>(judge: JudgeProcess, work: () => Promise<Value>): Promise<Value> {
    while (this.#pause) await this.#pause;
    this.#busy.add(judge);
    return work().finally(() => this.#busy.delete(judge));
  }

  queueTurnOf(judge: JudgeProcess): void {
    this.#lastTurn = this.#lastTurn.then(async () => {
      if (!this.#busy.has(judge)) return;
      const began = performance.now();
      await (this.#pause = this.#pauseFor(judge));
      // So that submissions near their limits can take no more than half of the others' time.
      await sleep(performance.now() - began, undefined, { ref: false });
    });
  }

  async #pauseFor(judge: JudgeProcess): Promise<void> {
    await Promise.all(Array.from(this.#busy, (other) => other.pause('paused')));
    await judge.pause('alone');
    for (const other of this.#busy) other.resume();
    this.#pause = undefined;
  }
}
