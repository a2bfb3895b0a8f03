/** A request that is turned down, with the HTTP status and the message that the caller gets. */
export class HttpError extends Error {
  constructor(
    readonly statusCode: number,
    message: string,
    readonly retryAfterSeconds?: number,
  ) {
    super(message);
  }
}

/** What is hidden gets the same answer as what is not there. */
export function requireFound<Value>(value: Value | undefined | false, what: string): Value {
  if (value === undefined || value === false) throw new HttpError(404, `there is no such ${what}`);
  return value;
}
