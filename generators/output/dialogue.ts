import type { Lines } from '../base/lines.js';
import type { Reader } from './reader.js';

/** An interactor's side of a run. Reading waits for the submission's next token. */
export interface Dialogue extends Reader {
  /** Sends these lines to the submission. */
  say(lines: Lines): void;
}
