import { RateLimiterMemory, RateLimiterRes } from 'rate-limiter-flexible';
import { type Message, msg } from '../../i18n/message.js';
import { HttpError } from '../base/http-error.js';
import { SECOND } from '../base/time.js';

/** Allows each key `perMinute` actions a minute, then throws a 429. 0 means no limit. */
export class RateLimiter {
  readonly #limiter: RateLimiterMemory | undefined;

  constructor(
    private readonly perMinute: number,
    private readonly what: Message,
  ) {
    this.#limiter = perMinute > 0 ? new RateLimiterMemory({ points: perMinute, duration: 60 }) : undefined;
  }

  async consume(key: string | number): Promise<void> {
    try {
      await this.#limiter?.consume(key);
    } catch (rejection) {
      if (!(rejection instanceof RateLimiterRes)) throw rejection;
      await this.refund(key);
      const seconds = Math.ceil(rejection.msBeforeNext / SECOND);
      throw new HttpError(
        429,
        msg('the limit is {count} {what} a minute; try again in {seconds} s', {
          count: this.perMinute,
          what: this.what,
          seconds,
        }),
        seconds,
      );
    }
  }

  async refund(key: string | number): Promise<void> {
    await this.#limiter?.reward(key);
  }
}
