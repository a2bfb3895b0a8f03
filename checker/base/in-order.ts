/** Says whether to hold back the next item, given how many results are not yet yielded and how many are not yet ready. */
export type IsFull = (unreported: number, unfinished: number) => boolean;

/** Keeps twice as many items in progress as there are jobs, and lets many finish while an earlier one is slow. */
export function keepBusy(jobs: number, maxUnfinished = Infinity): IsFull {
  return (unreported, unfinished) => unfinished >= Math.min(2 * jobs, maxUnfinished) || unreported >= 64 * jobs;
}

/**
 * Starts `work` on several items at once, and yields the results in the items' order. `window` is the most results that
 * may be outstanding. If the caller stops early, it must cancel the work in progress, whose failures are ignored.
 */
export async function* inOrder<Item, Value>(
  items: Iterable<Item>,
  window: number | IsFull,
  work: (item: Item) => Promise<Value>,
): AsyncGenerator<Value, void> {
  const isFull: IsFull = typeof window === 'number' ? (unreported) => unreported >= window : window;
  const started: { readonly value: Promise<Value>; isSettled: boolean }[] = [];
  let unfinished = 0;
  let wake: (() => void) | undefined;
  for (const item of items) {
    const task = { value: work(item), isSettled: false };
    const onSettle = (): void => {
      task.isSettled = true;
      unfinished--;
      wake?.();
    };
    unfinished++;
    started.push(task);
    task.value.then(onSettle, onSettle);
    for (let oldest; (oldest = started[0]) && isFull(started.length, unfinished);) {
      if (oldest.isSettled) {
        started.shift();
        yield await oldest.value;
      } else await new Promise<void>((resolve) => (wake = resolve));
    }
  }
  for (const { value } of started) yield await value;
}

/** Holds events back until `release`, and passes later ones straight on. */
export class EventBuffer<Event> {
  #held: Event[] | undefined = [];

  constructor(private readonly target: (event: Event) => void) {}

  readonly emit = (event: Event): void => {
    if (this.#held) this.#held.push(event);
    else this.target(event);
  };

  release(): void {
    for (const event of this.#held ?? []) this.target(event);
    this.#held = undefined;
  }
}

/** Like `inOrder`, for work that emits events. They reach `emit` as if the items were worked on one after another. */
export async function* inOrderWithEvents<Item, Value, Event>(
  items: readonly Item[],
  window: number | IsFull,
  emit: (event: Event) => void,
  work: (item: Item, emit: (event: Event) => void) => Promise<Value>,
): AsyncGenerator<Value, void> {
  const tasks = items.map((item) => ({ item, events: new EventBuffer(emit) }));
  let current = 0;
  tasks[current]?.events.release();
  for await (const value of inOrder(tasks, window, ({ item, events }) => work(item, events.emit))) {
    yield value;
    tasks[++current]?.events.release();
  }
}
