import { maySeeScoreboard } from '../contests/permissions.js';
import type { Board } from '../scoring/board.js';
import type { Scoreboards } from '../scoring/scoreboards.js';
import { type Contest, type Contests, isFrozen, getPhase } from '../store/contests.js';
import { type Account, isAdmin } from '../store/users.js';
import type { EventStream } from './streams.js';

const TICK_MS = 100;
/**
 * A round takes two seconds. Each stream is served on one tick of the round, which spreads out the scoreboard requests
 * that follow.
 */
const TICKS_PER_ROUND = 20;
const ROUNDS_PER_PING = 10;
/**
 * Every scoreboard event causes a request, so contestants beyond this limit wait for a later round. Admins are exempt.
 */
const MAX_SCOREBOARD_EVENTS_PER_TICK = 5;

interface Snapshot {
  readonly board: Board | undefined;
  readonly version: number | undefined;
  readonly queue: number;
}

/** A homework's board changes with the marks of other students. */
function isWatchable(contest: Contest, account: Account | undefined): boolean {
  return contest.rules === 'homework' ? isAdmin(account) : maySeeScoreboard(contest, account);
}

/** Throttles scoreboard and queue events, and announces when a contest starts, freezes or ends. */
export class Broadcaster {
  readonly #slots = Array.from({ length: TICKS_PER_ROUND }, () => new Map<EventStream, Snapshot>());
  readonly #phases = new WeakMap<Contest, string>();
  readonly #timer = setInterval(() => this.#tick(), TICK_MS).unref();
  #ticks = 0;
  #opened = 0;
  #queueVersion = 0;

  constructor(
    private readonly contests: Contests,
    private readonly scoreboards: Scoreboards,
  ) {
    for (const contest of contests.all()) this.#hasChanged(contest);
  }

  add(stream: EventStream): void {
    const slot = this.#slots[this.#opened++ % TICKS_PER_ROUND];
    slot?.set(stream, this.#takeSnapshot(stream));
    stream.body.once('close', () => slot?.delete(stream));
  }

  markQueueChanged(): void {
    this.#queueVersion++;
  }

  announceContest(contest: string): void {
    for (const slot of this.#slots) for (const stream of slot.keys()) stream.send({ type: 'contest', contest });
  }

  close(): void {
    clearInterval(this.#timer);
  }

  /** Whether the phase or the freeze has changed. An edit creates a new `Contest` object, so it also counts. */
  #hasChanged(contest: Contest): boolean {
    const before = this.#phases.get(contest);
    const now = [getPhase(contest), isFrozen(contest)].join();
    this.#phases.set(contest, now);
    return before !== now;
  }

  #takeSnapshot({ account, contest: id }: EventStream): Snapshot {
    const contest = id === undefined ? undefined : this.contests.byId(id);
    const view = isAdmin(account) ? 'full' : 'public';
    const board = contest && isWatchable(contest, account) ? this.scoreboards.getBoard(contest, view) : undefined;
    return { board, version: board?.version, queue: isAdmin(account) ? this.#queueVersion : 0 };
  }

  #tick(): void {
    for (const contest of this.contests.all()) if (this.#hasChanged(contest)) this.announceContest(contest.id);
    const slot = this.#slots[++this.#ticks % TICKS_PER_ROUND] as Map<EventStream, Snapshot>;
    if (Math.floor(this.#ticks / TICKS_PER_ROUND) % ROUNDS_PER_PING === 0)
      for (const stream of slot.keys()) stream.ping();
    let sent = 0;
    for (const [stream, before] of [...slot]) {
      const now = this.#takeSnapshot(stream);
      if (stream.contest !== undefined && (now.board !== before.board || now.version !== before.version)) {
        if (!isAdmin(stream.account) && ++sent > MAX_SCOREBOARD_EVENTS_PER_TICK) continue;
        stream.send({ type: 'scoreboard', contest: stream.contest });
        // Move it to the back of the slot, behind the streams that were skipped.
        slot.delete(stream);
      }
      if (now.queue !== before.queue) stream.send({ type: 'queue' });
      slot.set(stream, now);
    }
  }
}
