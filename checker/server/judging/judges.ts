import { errorMessage } from '../../base/errors.js';
import type { Report } from '../api/index.js';
import type { Order, Place, Progress } from './order.js';
import { Pauses } from './pauses.js';
import { JudgeProcess } from './process.js';
import type { Confinement } from './work.js';

export interface Attempt {
  readonly order: Order;
  readonly placeOf: () => Place | Promise<Place>;
  readonly signal: AbortSignal;
  readonly onProgress: (progress: Progress) => void;
}

/** The judging processes of one machine. There are as many as there have been attempts at once. */
export class Judges {
  readonly #idle: JudgeProcess[] = [];
  readonly #pauses = new Pauses();

  constructor(
    private readonly confinement: Confinement,
    private readonly jobs: number,
  ) {}

  /** Returns how the attempt ended. One that was given up has no verdict, whatever became of its runs. */
  async attempt({ order, placeOf, signal, onProgress }: Attempt): Promise<Report> {
    const judge = this.#idle.pop() ?? new JudgeProcess();
    try {
      const assignment = { order, place: await placeOf(), confinement: this.confinement, jobs: this.jobs };
      const onWaiting = (): void => this.#pauses.queueTurnOf(judge);
      const outcome = await this.#pauses.around(judge, () =>
        judge.judge(assignment, signal, { onProgress, onWaiting }),
      );
      return signal.aborted ? { type: 'release' } : { type: 'finish', outcome };
    } catch (error) {
      return signal.aborted ? { type: 'release' } : { type: 'fail', reason: errorMessage(error) };
    } finally {
      this.#idle.push(judge);
    }
  }

  /** For when all attempts have ended. */
  async close(): Promise<void> {
    await Promise.all(this.#idle.map((judge) => judge.close()));
  }
}
