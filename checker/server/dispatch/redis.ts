/** The Redis settings shared by the server and its workers. */
import { Redis, type RedisOptions } from 'ioredis';
import { createErrorLogger } from '../base/log.js';
import { SECOND } from '../base/time.js';

export const KEY_PREFIX = 'grundy';

/** A job's payload. Redis only ever holds ids. */
export interface JobData {
  readonly judging: number;
}

export const logRedisError = createErrorLogger('Redis');

/** The connection reconnects indefinitely. */
export function connectToRedis(url: string, options: RedisOptions): Redis {
  return new Redis(url, { retryStrategy: () => SECOND, ...options }).on('error', logRedisError);
}
