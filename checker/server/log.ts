import { printable } from '../report/text.js';
import { isoOf } from './time.js';

/** Tells whoever runs the server of a fault. */
export function log(message: string): void {
  process.stderr.write(`${isoOf(Date.now())} ${printable(message)}\n`);
}
