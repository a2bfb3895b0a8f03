/** An error whose status and message are sent to the client. */
export class HttpError extends Error {
  constructor(
    readonly statusCode: number,
    message: string,
    readonly retryAfterSeconds?: number,
  ) {
    super(message);
  }
}

/** Returns the value, or throws a 404. Pass `false` for a hidden resource, so that it looks like a missing one. */
export function requireFound<Value>(value: Value | undefined | false, what: string): Value {
  if (value === undefined || value === false) throw new HttpError(404, `there is no such ${what}`);
  return value;
}
