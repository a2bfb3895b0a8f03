/** The server-sent event stream. Each browser tab has one, shared by all components. */
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { LiveEvent } from '../../server/api/index.js';
import { buildApiUrl } from './request.js';

const FIRST_RETRY_MS = 500;
const RETRY_MS = 2000;
const listeners = new Set<(event: LiveEvent) => void>();

export function useLiveEvents(listener: (event: LiveEvent) => void): void {
  const latest = useRef(listener);
  latest.current = listener;
  useLayoutEffect(() => {
    const forward = (event: LiveEvent): void => latest.current(event);
    listeners.add(forward);
    return () => void listeners.delete(forward);
  }, []);
}

/** Keeps the stream open, watching the scoreboard of `contest`. Returns whether the connection is lost. */
export function useLiveStream(contest: string | undefined): boolean {
  const [isLost, setLost] = useState(false);
  useEffect(() => {
    let source: EventSource | undefined;
    let retry: number | undefined;
    let failures = 0;
    function close(): void {
      clearTimeout(retry);
      source?.close();
    }
    function connect(): void {
      close();
      // Hidden tabs disconnect: a browser allows only six connections to a host, and contestants open many tabs.
      if (document.hidden) return;
      source = new EventSource(buildApiUrl('GET /api/v1/events', { query: { contest } }));
      source.onopen = () => {
        failures = 0;
        setLost(false);
      };
      source.onmessage = ({ data }: MessageEvent<string>) => {
        const event = JSON.parse(data) as LiveEvent;
        for (const listener of listeners) listener(event);
      };
      // EventSource stops retrying after a proxy error, so retry here. Jitter keeps clients from reconnecting together.
      source.onerror = () => {
        close();
        // Do not report the first disconnection, because the server closes a stream whenever its account changes.
        const isRepeated = ++failures > 1;
        setLost(isRepeated);
        retry = window.setTimeout(connect, (isRepeated ? RETRY_MS : FIRST_RETRY_MS) * (1 + Math.random()));
      };
    }
    connect();
    document.addEventListener('visibilitychange', connect);
    return () => {
      close();
      document.removeEventListener('visibilitychange', connect);
    };
  }, [contest]);
  return isLost;
}
