import { readHead } from '../../base/content.js';
import { extensionOf, tryStat } from '../../base/paths.js';

const IDS = new Map([
  ['python3', 'python'],
  ['python3numpy', 'python'],
  ['cgmp', 'c'],
  ['cppgmp', 'cpp'],
]);

/** Grundy's id for one of the format's language codes. Most are the same. */
export function languageIdFromCode(code: string): string {
  return IDS.get(code) ?? code;
}

/** The language of a file in a package, if the format detects it differently from Grundy. */
export function detectLanguageId(path: string): string | undefined {
  if (path.endsWith('.C')) return 'cpp';
  if (extensionOf(path) !== 'py' || !tryStat(path)?.isFile()) return undefined;
  return /^#!.*python2/.test(readHead({ path, length: 100 }, 100).toString()) ? 'python2' : undefined;
}
