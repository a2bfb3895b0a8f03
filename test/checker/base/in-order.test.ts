import { setTimeout } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { inOrderWithEvents, keepBusy } from '../../../checker/base/in-order.js';

test('later items go on while the first is unfinished, and all events come in order', async () => {
  const items = Array.from({ length: 20 }, (_, index) => index);
  const seen: string[] = [];
  const active = { now: 0, max: 0 };
  let finishFirst: () => void;
  const lastFinished = new Promise<void>((resolve) => (finishFirst = resolve));
  const work = async (item: number, emit: (event: string) => void) => {
    active.max = Math.max(active.max, ++active.now);
    emit(`start ${item}`);
    await (item === 0 ? lastFinished : setTimeout(item % 3));
    if (item === items.length - 1) finishFirst();
    active.now--;
    return `end ${item}`;
  };
  for await (const end of inOrderWithEvents(items, keepBusy(2), (event) => seen.push(event), work)) seen.push(end);
  expect(seen).toEqual(items.flatMap((item) => [`start ${item}`, `end ${item}`]));
  expect(active.max).toBe(4);
});
