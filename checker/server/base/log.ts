import { errorMessage } from '../../base/errors.js';
import { printable } from '../../report/text.js';
import { formatTime, MINUTE } from './time.js';

/** Tells whoever runs the server of a fault. */
export function log(message: string): void {
  process.stderr.write(`${formatTime(Date.now())} ${printable(message)}\n`);
}

/** Makes a log for a fault that lasts, which says it once a minute and not at each try. */
export function createErrorLogger(subject: string): (error: unknown) => void {
  let last = { message: '', at: 0 };
  return (error) => {
    const message = errorMessage(error);
    if (message === last.message && Date.now() - last.at < MINUTE) return;
    last = { message, at: Date.now() };
    log(`${subject}: ${message}`);
  };
}
