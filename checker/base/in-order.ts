/**
 * Starts `work` on up to `ahead` items at once, and yields the results in the items' order. Work
 * that is still going when the caller stops is the caller's to cancel; its failures are dropped.
 */
export async function* inOrder<Item, Value>(
  items: Iterable<Item>,
  ahead: number | (() => number),
  work: (item: Item) => Promise<Value>,
): AsyncGenerator<Value, void> {
  const started: Promise<Value>[] = [];
  for (const item of items) {
    const value = work(item);
    value.catch(() => undefined);
    started.push(value);
    if (started.length >= (typeof ahead === 'number' ? ahead : ahead()))
      yield await (started.shift() as Promise<Value>);
  }
  for (const value of started) yield await value;
}
