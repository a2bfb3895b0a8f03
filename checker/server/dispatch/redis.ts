/** What the server and its workers agree on about Redis. */
import { Redis, type RedisOptions } from 'ioredis';
import { createErrorLogger } from '../base/log.js';
import { SECOND } from '../base/time.js';

export const KEY_PREFIX = 'grundy';

/** All that Redis is told of a piece of work. */
export interface JobData {
  readonly judging: number;
}

export const logRedisError = createErrorLogger('Redis');

/** It connects again for as long as it takes. */
export function connectToRedis(url: string, options: RedisOptions): Redis {
  return new Redis(url, { retryStrategy: () => SECOND, ...options }).on('error', logRedisError);
}
