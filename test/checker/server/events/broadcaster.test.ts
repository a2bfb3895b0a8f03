import { afterEach, expect, test, vi } from 'vitest';
import { EventStream } from '../../../../checker/server/events/streams.js';
import { Broadcaster } from '../../../../checker/server/events/broadcaster.js';

afterEach(() => vi.useRealTimers());

/** Opens a stream on one scoreboard for each role, and counts the events that each receives. */
function createWatchers(roles: string[]) {
  vi.useFakeTimers();
  const board = { version: 0 };
  const broadcaster = new Broadcaster({ all: () => [], byId: () => ({ public: true }) }, { getBoard: () => board });
  const notices = roles.map((role, id) => {
    const stream = new EventStream({ id, role }, 'round');
    broadcaster.add(stream);
    return vi.spyOn(stream, 'send').mock.calls;
  });
  return { board, counts: () => notices.map(({ length }) => length) };
}

test.for([
  [100, 6],
  [300, 2],
  [600, 1],
])('in 12 s of a changing board, each of %i watchers gets %i events, and an admin 6', ([size, times]) => {
  const { board, counts } = createWatchers([...Array(size).fill('contestant'), 'admin']);
  setInterval(() => board.version++, 30);
  vi.advanceTimersByTime(12_000);
  expect(counts()).toEqual([...Array(size).fill(times), 6]);
});

test('a watcher who was skipped still gets one event for the last change', () => {
  const { board, counts } = createWatchers(Array(300).fill('contestant'));
  board.version++;
  vi.advanceTimersByTime(2000);
  expect(counts().filter(Boolean)).toHaveLength(100);
  vi.advanceTimersByTime(20_000);
  expect(counts()).toEqual(Array(300).fill(1));
});
