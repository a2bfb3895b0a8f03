/** The operations of `verify` on a problem's TypeScript. They run in its thread. */
import { linesToText } from '../../../generators/base/lines.js';
import { boundsReached, type Reach } from '../../../generators/format/bounds.js';
import { type Bundle, loadExports, loadFormat } from './modules.js';

export async function findBoundsReached(format: Bundle, text: string): Promise<Reach[]> {
  return boundsReached(await loadFormat(format), text);
}

export async function listSmallInputs(rules: Bundle): Promise<string[]> {
  const { positions } = await loadExports(rules);
  if (typeof positions !== 'function') throw new Error('it must export positions(), which yields small inputs');
  return Array.from((positions as () => Iterable<unknown>)(), linesToText);
}
