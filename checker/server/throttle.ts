import { RateLimiterMemory, RateLimiterRes } from 'rate-limiter-flexible';
import { Refusal } from './refusal.js';
import { SECOND } from './time.js';

/** Lets each key do something so many times a minute. 0 is no limit. */
export class Throttle {
  readonly #limiter: RateLimiterMemory | undefined;

  constructor(
    private readonly perMinute: number,
    private readonly what: string,
  ) {
    this.#limiter = perMinute > 0 ? new RateLimiterMemory({ points: perMinute, duration: 60 }) : undefined;
  }

  async take(key: string | number): Promise<void> {
    try {
      await this.#limiter?.consume(key);
    } catch (refused) {
      if (!(refused instanceof RateLimiterRes)) throw refused;
      await this.giveBack(key);
      const seconds = Math.ceil(refused.msBeforeNext / SECOND);
      throw new Refusal(
        429,
        `the limit is ${this.perMinute} ${this.what} a minute; try again in ${seconds} s`,
        seconds,
      );
    }
  }

  async giveBack(key: string | number): Promise<void> {
    await this.#limiter?.reward(key);
  }
}
