/** A request that is turned down, with the HTTP status and the message that the caller gets. */
export class Refusal extends Error {
  constructor(
    readonly statusCode: number,
    message: string,
    readonly retryAfterSeconds?: number,
  ) {
    super(message);
  }
}

/** What is hidden gets the same answer as what is not there. */
export function found<Value>(value: Value | undefined | false, what: string): Value {
  if (value === undefined || value === false) throw new Refusal(404, `there is no such ${what}`);
  return value;
}
