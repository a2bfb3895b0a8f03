import { seesScoreboard } from '../library/permissions.js';
import type { Board } from '../scoring/board.js';
import type { Site } from '../site.js';
import { type Contest, isFrozen, phaseOf } from '../store/contests.js';
import { isAdmin } from '../store/users.js';
import type { Stream } from './streams.js';

const TICK_MS = 100;
/** A round is two seconds. Each stream has its tick in it, so that a hall does not fetch the scoreboard all at once. */
const TICKS = 20;
const ROUNDS_TO_A_PING = 10;
/** Each notice of a scoreboard brings a request, so a large hall takes turns. Admins need none. */
const NOTICES_TO_A_TICK = 5;

interface Seen {
  readonly board: Board | undefined;
  readonly version: number | undefined;
  readonly queue: number;
}

/** Throttles scoreboard and queue events, and announces when a contest starts, freezes or ends. */
export class Ticker {
  readonly #slots = Array.from({ length: TICKS }, () => new Map<Stream, Seen>());
  readonly #phases = new WeakMap<Contest, string>();
  readonly #timer = setInterval(() => this.#tick(), TICK_MS).unref();
  #ticks = 0;
  #opened = 0;
  #queueMoves = 0;

  constructor(private readonly site: Pick<Site, 'contests' | 'scoreboards'>) {
    for (const contest of site.contests.all()) this.#hasChanged(contest);
  }

  add(stream: Stream): void {
    const slot = this.#slots[this.#opened++ % TICKS];
    slot?.set(stream, this.#look(stream));
    stream.body.once('close', () => slot?.delete(stream));
  }

  queueMoved(): void {
    this.#queueMoves++;
  }

  announceContest(contest: string): void {
    for (const slot of this.#slots) for (const stream of slot.keys()) stream.send({ type: 'contest', contest });
  }

  close(): void {
    clearInterval(this.#timer);
  }

  /** An edit makes a new object, so this notices edits too. */
  #hasChanged(contest: Contest): boolean {
    const [before, now] = [this.#phases.get(contest), [phaseOf(contest), isFrozen(contest)].join()];
    this.#phases.set(contest, now);
    return before !== now;
  }

  #look({ account, contest: id }: Stream): Seen {
    const contest = id === undefined ? undefined : this.site.contests.byId(id);
    const view = isAdmin(account) ? 'full' : 'public';
    const board = contest && seesScoreboard(contest, account) ? this.site.scoreboards.of(contest, view) : undefined;
    return { board, version: board?.version, queue: isAdmin(account) ? this.#queueMoves : 0 };
  }

  #tick(): void {
    for (const contest of this.site.contests.all()) if (this.#hasChanged(contest)) this.announceContest(contest.id);
    const slot = this.#slots[++this.#ticks % TICKS] as Map<Stream, Seen>;
    if (Math.floor(this.#ticks / TICKS) % ROUNDS_TO_A_PING === 0) for (const stream of slot.keys()) stream.ping();
    let notices = 0;
    for (const [stream, before] of [...slot]) {
      const now = this.#look(stream);
      if (stream.contest !== undefined && (now.board !== before.board || now.version !== before.version)) {
        if (!isAdmin(stream.account) && ++notices > NOTICES_TO_A_TICK) continue;
        stream.send({ type: 'scoreboard', contest: stream.contest });
        // It goes to the back, behind those that were passed over.
        slot.delete(stream);
      }
      if (now.queue !== before.queue) stream.send({ type: 'queue' });
      slot.set(stream, now);
    }
  }
}
