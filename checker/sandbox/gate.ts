/** `alone` lets one lone run start, and is otherwise a pause. */
export type GateMode = 'open' | 'paused' | 'alone';
/** A lone run waits for its turn; or, once after each pause, the last run in progress has ended. */
export type GateEvent = 'waiting' | 'still';

/** Holds back the runs of one of a machine's jobs, so that another job's lone run has nothing beside it. */
export class Gate {
  #mode: GateMode = 'open';
  #running = 0;
  #hasAsked = false;
  #owesNews = false;
  readonly #retries = new Set<() => void>();

  constructor(
    /** How many jobs the machine has, with this one. */
    readonly jobs: number,
    private readonly tell: (news: GateEvent) => void,
  ) {}

  set(mode: GateMode): void {
    this.#mode = mode;
    for (const retry of this.#retries) retry();
    if (mode === 'alone') {
      this.#mode = 'paused';
      this.#hasAsked = false;
    }
    this.#owesNews = mode !== 'open';
    this.#tellIfStill();
  }

  /** `retry` must start what it can before it returns: a turn that is not taken at once is lost. */
  onChange(retry: () => void): void {
    this.#retries.add(retry);
  }

  /** A tool may start beside a run in progress, which may be waiting for its interactor. */
  admits(isTool: boolean): boolean {
    return this.#mode === 'open' || (isTool && this.#running > 0);
  }

  /** Asks for a turn, if it is not this job's. */
  admitsAlone(): boolean {
    if (this.#mode === 'alone') return true;
    if (!this.#hasAsked) this.tell('waiting');
    this.#hasAsked = true;
    return false;
  }

  enter(): void {
    this.#running++;
  }

  leave(): void {
    this.#running--;
    this.#tellIfStill();
  }

  #tellIfStill(): void {
    if (!this.#owesNews || this.#running > 0) return;
    this.#owesNews = false;
    this.tell('still');
  }
}
