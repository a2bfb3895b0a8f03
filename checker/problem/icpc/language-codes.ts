import { headOf } from '../../content.js';
import { extensionOf, statusOf } from '../../paths.js';

const IDS = new Map([
  ['python3', 'python'],
  ['python3numpy', 'python'],
  ['cgmp', 'c'],
  ['cppgmp', 'cpp'],
]);

/** The id of the language with this code of the format's. Most are the same. */
export function languageIdOf(code: string): string {
  return IDS.get(code) ?? code;
}

/** The language of a file in a package, where the format reads its name otherwise than Grundy does. */
export function languageIdFor(path: string): string | undefined {
  if (path.endsWith('.C')) return 'cpp';
  if (extensionOf(path) !== 'py' || !statusOf(path)?.isFile()) return undefined;
  return /^#!.*python2/.test(headOf({ path, length: 100 }, 100).toString()) ? 'python2' : undefined;
}
