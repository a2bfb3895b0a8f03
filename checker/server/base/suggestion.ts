import { findNearest } from '../../base/suggest.js';
import { type Message, msg } from '../../i18n/message.js';

/** What to add to an error about a mistyped name. */
export function suggestAmong(typed: string, known: readonly string[]): Message {
  const match = findNearest(typed, known);
  if (match) return msg('Did you mean "{match}"?', { match });
  return known.length > 0 ? msg('Known: {names}.', { names: known.join(', ') }) : msg('There is none yet.');
}
