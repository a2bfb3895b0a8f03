import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { LiveEvent, Reply, RouteName } from '../../server/api/index.js';
import { useLiveEvents } from './live.js';
import { setOutdated } from './outdated.js';
import { callApi, type RequestParts, type RequestError, buildApiUrl } from './request.js';

const PAUSE_MS = 300;
const FIRST_RETRY_MS = 1000;
const MAX_RETRY_MS = 30_000;

export interface Resource<Value> {
  readonly value?: Value;
  readonly error?: RequestError;
  readonly reload: () => void;
  readonly set: (value: Value) => void;
}

/**
 * Fetches a GET route, and refetches it after each event for which `isStaleAfter` is true. Requests run one at a time
 * with a pause between them, so a burst of events costs the server little. A request that fails through no fault of
 * its own is retried, with growing pauses. If `parts` is null, nothing is fetched.
 */
export function useResource<Name extends RouteName>(
  name: Name,
  parts: RequestParts<Name> | null = {},
  isStaleAfter?: (event: LiveEvent) => boolean,
): Resource<Reply<Name>> {
  const url = parts && buildApiUrl(name, parts);
  const [state, setState] = useState<{ url: string | null; value?: Reply<Name>; error?: RequestError }>({ url });
  const reload = useRef<() => void>(() => undefined);

  useLayoutEffect(() => {
    const loop = { isWanted: parts !== null, isBusy: false, isStale: false, retryMs: FIRST_RETRY_MS };
    let retry: number | undefined;
    function succeed(value: Reply<Name>): void {
      loop.retryMs = FIRST_RETRY_MS;
      if (loop.isWanted) setState({ url, value });
    }
    function fail(failure: unknown): void {
      if (!loop.isWanted) return;
      const error = failure as RequestError;
      // Drop the value if the user may no longer see it. After any other failure, keep the last value.
      const isWithdrawn = error.status === 403 || error.status === 404;
      setState((last) => ({ ...(last.url === url && !isWithdrawn && last), url, error }));
      if (!error.isUncertain && error.status !== 429) return;
      retry = window.setTimeout(reload.current, loop.retryMs * (1 + Math.random()));
      loop.retryMs = Math.min(2 * loop.retryMs, MAX_RETRY_MS);
    }
    async function load(): Promise<void> {
      loop.isStale = true;
      if (loop.isBusy) return;
      loop.isBusy = true;
      while (loop.isStale && loop.isWanted) {
        loop.isStale = false;
        clearTimeout(retry);
        await callApi(name, parts ?? {}).then(succeed, fail);
        await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
      }
      loop.isBusy = false;
    }
    reload.current = () => void load();
    reload.current();
    return () => {
      loop.isWanted = false;
      clearTimeout(retry);
    };
  }, [url]);

  const current = state.url === url ? state : { url };
  const refreshError = current.value === undefined ? undefined : current.error;
  useEffect(() => {
    if (!refreshError) return undefined;
    setOutdated(reload, refreshError);
    return () => setOutdated(reload, undefined);
  }, [refreshError]);
  useLiveEvents((event) => {
    // A `hello` marks a new connection, so events may have been missed.
    if (event.type === 'hello' ? (isStaleAfter ?? current.error) : isStaleAfter?.(event)) reload.current();
  });
  return { ...current, reload: () => reload.current(), set: (value) => setState({ url, value }) };
}
