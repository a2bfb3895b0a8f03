import { useRef } from 'preact/hooks';

/** The same body sent within this time of the previous response is treated as a double click. */
const REPEAT_MS = 1500;

/** `crypto.randomUUID` is missing on a page that is not served over TLS. */
function generateKey(): string {
  return Array.from(crypto.getRandomValues(new Uint32Array(4)), (part) => part.toString(16)).join('-');
}

/**
 * Chooses each request's idempotency key. The previous key is reused if the body is the same, and that request either
 * got no response or has only just finished.
 */
export function useIdempotency(): <Value>(body: unknown, send: (key: string) => Promise<Value>) => Promise<Value> {
  const last = useRef({ text: '', key: '', answeredAt: 0 });
  return async (body, send) => {
    const text = JSON.stringify(body);
    if (text !== last.current.text || Date.now() - last.current.answeredAt > REPEAT_MS)
      last.current = { text, key: generateKey(), answeredAt: Infinity };
    const value = await send(last.current.key);
    last.current.answeredAt = Date.now();
    return value;
  };
}
