import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { UsageError } from '../../base/errors.js';
import type { ErrorBody, Reply, RequestInput } from '../api/index.js';
import type { WORKER_ROUTES } from '../api/workers.js';
import { createErrorLogger } from '../base/log.js';
import { MINUTE, SECOND } from '../base/time.js';

type WorkerRoute = keyof typeof WORKER_ROUTES;

/** The server rejected the request with a status below 500, so a retry would not help. */
export class RequestRejectedError extends UsageError {}

/** A worker's HTTP client for the server's API. */
export class ServerClient {
  readonly #id = randomUUID();
  readonly #logError = createErrorLogger('trying again');

  constructor(
    private readonly server: string,
    private readonly token: string,
  ) {}

  async call<Route extends WorkerRoute>(
    name: Route,
    body: RequestInput<Route, 'body'>,
    signal: AbortSignal,
    timeoutMs = MINUTE,
  ): Promise<Reply<Route>> {
    const [method, path = ''] = name.replace(':worker', this.#id).split(' ');
    const timeout = new AbortController();
    const abort = (): void => timeout.abort(new Error('it did not answer'));
    const timer = setTimeout(abort, timeoutMs);
    signal.addEventListener('abort', abort);
    try {
      const headers = body && { 'content-type': 'application/json' };
      const response = await this.fetch(path, { method, headers, body: JSON.stringify(body), signal: timeout.signal });
      return (response.status === 204 ? undefined : await response.json()) as Reply<Route>;
    } finally {
      clearTimeout(timer);
      signal.removeEventListener('abort', abort);
    }
  }

  async fetch(path: string, init: RequestInit): Promise<Response> {
    const headers = { authorization: `Bearer ${this.token}`, ...(init.headers as Record<string, string> | undefined) };
    const response = await fetch(this.server.replace(/\/+$/, '') + path, { ...init, headers, redirect: 'manual' });
    if (response.ok) return response;
    const { message = `${response.status} ${response.statusText}` } = (await response
      .json()
      .catch(() => ({}))) as Partial<ErrorBody>;
    throw response.status >= 500 ? new Error(message) : new RequestRejectedError(`${this.server} refused: ${message}`);
  }

  /** Retries `work` every second until it succeeds, the server rejects it, `signal` aborts or `maxWaitMs` passes. */
  async retry<Value>(signal: AbortSignal, work: () => Promise<Value>, maxWaitMs = Infinity): Promise<Value> {
    for (const deadline = Date.now() + maxWaitMs; ;) {
      signal.throwIfAborted();
      try {
        return await work();
      } catch (error) {
        if (error instanceof RequestRejectedError || signal.aborted || Date.now() > deadline) throw error;
        this.#logError((error as Error).cause ?? error);
      }
      await sleep(SECOND, undefined, { signal });
    }
  }
}
