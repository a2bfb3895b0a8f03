import type { Database } from '../store/database.js';
import { SECOND } from '../base/time.js';
import type { EventStreams } from './streams.js';

const TICKS_BETWEEN_FULL_CHECKS = 60;

/**
 * Ends the streams whose session or token has ended without the server's doing: it expired, or `grundy user reset`
 * revoked it from another process. Returns the timer.
 */
export function watchRevocations(database: Database, streams: EventStreams): NodeJS.Timeout {
  // It changes only when another process commits.
  const readVersion = (): number => database.number('PRAGMA data_version');
  let seen = readVersion();
  let ticks = 0;
  return setInterval(() => {
    const version = readVersion();
    if (++ticks % TICKS_BETWEEN_FULL_CHECKS === 0 || version !== seen) streams.endRevoked();
    seen = version;
  }, SECOND).unref();
}
