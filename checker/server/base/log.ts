import { errorMessage } from '../../base/errors.js';
import { printable } from '../../report/text.js';
import { formatTime, MINUTE } from './time.js';

/** Writes a timestamped line to standard error. */
export function log(message: string): void {
  process.stderr.write(`${formatTime(Date.now())} ${printable(message)}\n`);
}

/** Returns a logger for an error that recurs on every retry. It logs the same message at most once a minute. */
export function createErrorLogger(subject: string): (error: unknown) => void {
  let last = { message: '', at: 0 };
  return (error) => {
    const message = errorMessage(error);
    if (message === last.message && Date.now() - last.at < MINUTE) return;
    last = { message, at: Date.now() };
    log(`${subject}: ${message}`);
  };
}
