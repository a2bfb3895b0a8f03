import { errorMessage } from '../base/errors.js';
import { printable } from '../report/text.js';
import { isoOf, MINUTE } from './time.js';

/** Tells whoever runs the server of a fault. */
export function log(message: string): void {
  process.stderr.write(`${isoOf(Date.now())} ${printable(message)}\n`);
}

/** Makes a log for a fault that lasts, which says it once a minute and not at each try. */
export function complainer(subject: string): (error: unknown) => void {
  let last = { message: '', at: 0 };
  return (error) => {
    const message = errorMessage(error);
    if (message === last.message && Date.now() - last.at < MINUTE) return;
    last = { message, at: Date.now() };
    log(`${subject}: ${message}`);
  };
}
