/** `alone` lets one lone job start, and otherwise acts as `paused`. */
export type GateMode = 'open' | 'paused' | 'alone';
/** `waiting`: a lone job wants its turn. `still`: after a pause, the last running job has ended. */
export type GateEvent = 'waiting' | 'still';

/**
 * Lets a parent process pause this process's scheduler. A server judges in several processes, and a test that is run
 * again alone in one of them must have nothing beside it in the others.
 */
export class Gate {
  #mode: GateMode = 'open';
  #running = 0;
  #hasRequestedTurn = false;
  #mustReportStill = false;
  readonly #listeners = new Set<() => void>();

  constructor(
    /** How many judging processes the machine has, including this one. */
    readonly jobs: number,
    private readonly report: (event: GateEvent) => void,
  ) {}

  set(mode: GateMode): void {
    this.#mode = mode;
    for (const listener of this.#listeners) listener();
    if (mode === 'alone') {
      this.#mode = 'paused';
      this.#hasRequestedTurn = false;
    }
    this.#mustReportStill = mode !== 'open';
    this.#reportIfStill();
  }

  /** The listener must start what it can before it returns, because a turn that is not taken at once is lost. */
  onChange(listener: () => void): void {
    this.#listeners.add(listener);
  }

  /** Even in a pause, an interactor may join a running submission, which is waiting for it. */
  admits(isCompanion: boolean): boolean {
    return this.#mode === 'open' || (isCompanion && this.#running > 0);
  }

  /** Requests a turn, unless this process has one now. */
  admitsAlone(): boolean {
    if (this.#mode === 'alone') return true;
    if (!this.#hasRequestedTurn) this.report('waiting');
    this.#hasRequestedTurn = true;
    return false;
  }

  enter(): void {
    this.#running++;
  }

  leave(): void {
    this.#running--;
    this.#reportIfStill();
  }

  #reportIfStill(): void {
    if (!this.#mustReportStill || this.#running > 0) return;
    this.#mustReportStill = false;
    this.report('still');
  }
}
