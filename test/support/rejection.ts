import { Random } from '../../generators/base/random.js';
import { readerOf, readerOver, Rejection, runCheck } from '../../generators/output/reader.js';

/** Why a problem's check rejects this output. Undefined if it accepts it. */
export function rejectionBy(check, input, text) {
  const output = readerOver(text, (reason) => new Rejection(reason));
  return runCheck(output, () => check(input, output));
}

/** Why a problem's interactor rejects this player, who gives tokens and hears lines. Undefined if it accepts. */
export function rejectionInDuel(interact, input, { nextToken, hear }, seed) {
  const dialogue = { ...readerOf(nextToken, (reason) => new Rejection(reason)), say: hear };
  return runCheck(dialogue, () => interact(input, dialogue, new Random(seed)));
}
