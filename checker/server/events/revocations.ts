import type { Database } from '../store/database.js';
import { SECOND } from '../base/time.js';
import type { EventStreams } from './streams.js';

const TICKS_BETWEEN_FULL_CHECKS = 60;

/**
 * Closes the streams whose session or token has expired, or was revoked by `grundy user reset` in another process.
 * Returns the polling timer.
 */
export function watchRevocations(database: Database, streams: EventStreams): NodeJS.Timeout {
  // data_version changes only when another process commits.
  const readVersion = (): number => database.queryNumber('PRAGMA data_version');
  let seen = readVersion();
  let ticks = 0;
  return setInterval(() => {
    const version = readVersion();
    if (++ticks % TICKS_BETWEEN_FULL_CHECKS === 0 || version !== seen) streams.endRevoked();
    seen = version;
  }, SECOND).unref();
}
