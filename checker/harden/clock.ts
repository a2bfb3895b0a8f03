/** Says whether the time for some work is up. */
export type IsLate = () => boolean;

/** Shares out a search's time. After an interruption, every deadline has passed. */
export class Clock {
  readonly #startedAt = performance.now();

  constructor(
    private readonly seconds: number,
    private readonly interruption: AbortSignal | undefined,
  ) {}

  get elapsedMs(): number {
    return performance.now() - this.#startedAt;
  }

  get remainingMs(): number {
    return this.interruption?.aborted ? 0 : Math.max(0, 1000 * this.seconds - this.elapsedMs);
  }

  /** A deadline after this share of the time that is left. */
  allow(share: number): IsLate {
    const reservedMs = (1 - share) * this.remainingMs;
    return () => this.remainingMs <= reservedMs;
  }
}

/** Works on `atOnce` items at a time, in order, and starts none once it is late. */
export async function forEachInTime<Item>(
  items: Iterable<Item>,
  atOnce: number,
  isLate: IsLate,
  work: (item: Item) => Promise<unknown>,
): Promise<void> {
  const pending = items[Symbol.iterator]();
  const takeEach = async (): Promise<void> => {
    for (let next; !isLate() && !(next = pending.next()).done;) await work(next.value);
  };
  await Promise.all(Array.from({ length: atOnce }, takeEach));
}
