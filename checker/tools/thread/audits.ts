/** What only `verify` asks of a problem's TypeScript. These run in its thread. */
import { linesToText } from '../../../generators/base/lines.js';
import { boundsReached, type Reach } from '../../../generators/format/bounds.js';
import { type Bundle, exportsOf, formatIn } from './modules.js';

export async function reachOf(format: Bundle, text: string): Promise<Reach[]> {
  return boundsReached(await formatIn(format), text);
}

export async function smallInputs(rules: Bundle): Promise<string[]> {
  const { positions } = await exportsOf(rules);
  if (typeof positions !== 'function') throw new Error('it must export positions(), which yields small inputs');
  return Array.from((positions as () => Iterable<unknown>)(), linesToText);
}
