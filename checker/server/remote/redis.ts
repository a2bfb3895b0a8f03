/** What the server and its workers agree on about Redis. */
import { Redis, type RedisOptions } from 'ioredis';
import { complainer } from '../log.js';
import { SECOND } from '../time.js';

export const PREFIX = 'grundy';

/** All that Redis is told of a piece of work. */
export interface JobData {
  readonly judging: number;
}

export const complainOfRedis = complainer('Redis');

/** It connects again for as long as it takes. */
export function connect(url: string, options: RedisOptions): Redis {
  return new Redis(url, { retryStrategy: () => SECOND, ...options }).on('error', complainOfRedis);
}
