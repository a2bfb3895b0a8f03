/** Makes a compiler's message speak of the user's files, and says what to do about a missing header. */
import { normalize } from 'node:path';
import { displayPath } from '../base/paths.js';
import { LIBRARY_PREFIX, type Sources } from './sources.js';

const LIBRARY_FILE = new RegExp(`\\${LIBRARY_PREFIX}\\d+/[^\\n:"']+`, 'g');
const MISSING_HEADER = /fatal error: (?:(\S+): No such file or directory|'(\S+)' file not found)/;

function adviseOn(header: string): string {
  return header.startsWith('atcoder/')
    ? 'The AtCoder Library was not found. Get it from https://github.com/atcoder/ac-library, then put its "atcoder" ' +
        'folder beside the source, or name the folder that holds it with -I or in CPLUS_INCLUDE_PATH.'
    : `If ${header} is one of your own files, name its folder with -I.`;
}

/** `canImport` is false where the user has no way to add files, as on a server. */
export function explainCompileError(
  message: string,
  { origins }: Pick<Sources, 'origins'>,
  canImport: boolean,
): string {
  const text = message.replaceAll(LIBRARY_FILE, (name) => displayPath(origins?.get(normalize(name)) ?? name));
  const [, byGcc, header = byGcc] = MISSING_HEADER.exec(text) ?? [];
  return canImport && header !== undefined ? `${text}\n${adviseOn(header)}` : text;
}
