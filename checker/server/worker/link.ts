import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { UsageError } from '../../base/errors.js';
import type { Fault, Reply, Sent } from '../api/index.js';
import type { WORKER_ROUTES } from '../api/workers.js';
import { complainer } from '../log.js';
import { MINUTE, SECOND } from '../time.js';

type Name = keyof typeof WORKER_ROUTES;

/** The server said no, and would say so again. */
export class Refused extends UsageError {}

/** A worker's calls to its server. */
export class Link {
  readonly #id = randomUUID();
  readonly #complain = complainer('trying again');

  constructor(
    private readonly server: string,
    private readonly token: string,
  ) {}

  async call<Route extends Name>(
    name: Route,
    body: Sent<Route, 'body'>,
    signal: AbortSignal,
    limitMs = MINUTE,
  ): Promise<Reply<Route>> {
    const [method, path = ''] = name.replace(':worker', this.#id).split(' ');
    const limit = new AbortController();
    const end = (): void => limit.abort(new Error('it did not answer'));
    const timer = setTimeout(end, limitMs);
    signal.addEventListener('abort', end);
    try {
      const headers = body && { 'content-type': 'application/json' };
      const response = await this.fetch(path, { method, headers, body: JSON.stringify(body), signal: limit.signal });
      return (response.status === 204 ? undefined : await response.json()) as Reply<Route>;
    } finally {
      clearTimeout(timer);
      signal.removeEventListener('abort', end);
    }
  }

  async fetch(path: string, init: RequestInit): Promise<Response> {
    const headers = { authorization: `Bearer ${this.token}`, ...(init.headers as Record<string, string> | undefined) };
    const response = await fetch(this.server.replace(/\/+$/, '') + path, { ...init, headers, redirect: 'manual' });
    if (response.ok) return response;
    const { message = `${response.status} ${response.statusText}` } = (await response
      .json()
      .catch(() => ({}))) as Partial<Fault>;
    throw response.status >= 500 ? new Error(message) : new Refused(`${this.server} refused: ${message}`);
  }

  /** Tries until the server answers or refuses, or `signal` or `mostMs` ends the wait. */
  async patiently<Value>(signal: AbortSignal, work: () => Promise<Value>, mostMs = Infinity): Promise<Value> {
    for (const deadline = Date.now() + mostMs; ;) {
      signal.throwIfAborted();
      try {
        return await work();
      } catch (error) {
        if (error instanceof Refused || signal.aborted || Date.now() > deadline) throw error;
        this.#complain((error as Error).cause ?? error);
      }
      await sleep(SECOND, undefined, { signal });
    }
  }
}
