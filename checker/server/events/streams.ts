import { PassThrough } from 'node:stream';
import { MIB } from '../../base/limits.js';
import type { LiveEvent } from '../api/index.js';
import { LIMITS } from '../api/limits.js';
import { HttpError } from '../base/http-error.js';
import { type Account, isAdmin } from '../store/users.js';

/** A client that falls this far behind is disconnected. It refetches its data when it reconnects. */
const MAX_UNSENT_BYTES = 4 * MIB;

/** One client's server-sent events. */
export class EventStream {
  readonly body = new PassThrough();

  constructor(
    readonly account: Account | undefined,
    /** The contest whose scoreboard it watches. */
    readonly contest: string | undefined,
    /** Whether the session or token that opened the stream is still valid. */
    readonly isAuthorized: () => boolean,
  ) {}

  send(event: LiveEvent): void {
    this.#write(`data: ${JSON.stringify(event)}\n\n`);
  }

  /** Keeps proxies from closing an idle connection, and detects dead connections. */
  ping(): void {
    this.#write(':\n\n');
  }

  #write(text: string): void {
    if (this.body.writableLength > MAX_UNSENT_BYTES) this.body.destroy();
    else if (this.body.writable) this.body.write(text);
  }
}

/** The open event streams, indexed by recipient. */
export class EventStreams {
  readonly all = new Set<EventStream>();
  readonly admins = new Set<EventStream>();
  /** Keyed by account id, or by IP address for anonymous clients. */
  readonly #byOwner = new Map<number | string, Set<EventStream>>();

  constructor(private readonly onOpen: (stream: EventStream) => void) {}

  open(
    account: Account | undefined,
    address: string,
    contest: string | undefined,
    isAuthorized: () => boolean,
  ): PassThrough {
    const owner = account?.id ?? address;
    const own = this.#byOwner.get(owner) ?? new Set();
    if (own.size >= (account ? LIMITS.streamsPerUser : LIMITS.streamsPerAddress) || this.all.size >= LIMITS.streams)
      throw new HttpError(429, 'too many streams of events are open');
    const stream = new EventStream(account, contest, isAuthorized);
    const sets = [this.all, own, ...(isAdmin(account) ? [this.admins] : [])];
    this.#byOwner.set(owner, own);
    for (const set of sets) set.add(stream);
    stream.body.once('close', () => {
      for (const set of sets) set.delete(stream);
      if (own.size === 0) this.#byOwner.delete(owner);
    });
    stream.send({ type: 'hello' });
    this.onOpen(stream);
    return stream.body;
  }

  byUser(user: number): EventStream[] {
    return [...(this.#byOwner.get(user) ?? [])];
  }

  endRevoked(): void {
    for (const { account, isAuthorized, body } of this.all) if (account && !isAuthorized()) body.end();
  }

  /**
   * Closes one user's streams, or all. A stream keeps the permissions it was opened with, so call this when they
   * change.
   */
  end(user?: number): void {
    for (const { body } of user === undefined ? this.all : this.byUser(user)) body.end();
  }
}
