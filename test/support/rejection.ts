import { readerOver, Rejection, runCheck } from '../../generators/reader.js';

/** Why a problem's check rejects this output. Undefined if it accepts it. */
export function rejectionBy(check, input, text) {
  const output = readerOver(text, (reason) => new Rejection(reason));
  return runCheck(output, () => check(input, output));
}
