import type { Message } from '../../i18n/message.js';
import { ENGLISH } from '../../i18n/translator.js';

/** An error whose status is sent to the client, with its reason in the client's language. */
export class HttpError extends Error {
  constructor(
    readonly statusCode: number,
    readonly reason: Message,
    readonly retryAfterSeconds?: number,
  ) {
    super(ENGLISH.translate(reason));
  }
}

/** Returns the value, or throws a 404. Pass `false` for a hidden resource, so that it looks like a missing one. */
export function requireFound<Value>(value: Value | undefined | false, what: string): Value {
  const reason = `there is no such ${what}`;
  if (value === undefined || value === false) throw new HttpError(404, reason);
  return value;
}
