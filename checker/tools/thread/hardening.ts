/** The operations of `harden`. They run in the problem's thread. */
import { FormatError } from '../../../generators/format/source.js';
import { listTraits, type Traits } from '../../../generators/stress/traits.js';
import { type Bundle, loadFormat } from './modules.js';

export async function findTraits(format: Bundle, texts: readonly string[]): Promise<Traits[]> {
  const loaded = await loadFormat(format);
  return texts.map((text) => listTraits(loaded, text));
}

/** For each text that does not have the format, the reason. */
export async function findFaults(format: Bundle, texts: readonly string[]): Promise<(string | undefined)[]> {
  const loaded = await loadFormat(format);
  return texts.map((text) => {
    try {
      return void loaded.parse(text);
    } catch (error) {
      if (error instanceof FormatError) return error.reason;
      throw error;
    }
  });
}
