import { resolve } from 'node:path';
import { UsageError } from '../base/errors.js';
import type { Languages } from '../program/config.js';
import { identify, type SourceFile } from '../program/source-file.js';
import { detectLanguageId } from '../readers/icpc/language-codes.js';
import type { Problem } from '../problem/problem.js';

/** glibc reads `%I64d` as a 32-bit integer that is 64 columns wide, and says nothing. */
function withStandardFormats(source: string): string {
  return source.replaceAll(/(%[-+ #0*]*\d*(?:\.\d+)?)I64(?=[diouxX])/g, '$1ll');
}

/** As `identify`, but one of the problem's own sources is built in the dialect that its package names. */
export function identifySource(
  { dialects, check }: Problem,
  path: string,
  languages: Languages,
  languageId?: string,
  advice?: string,
): SourceFile {
  // A check for Python 2 can run under Python 3, and divide differently.
  const byFirstLine = 'path' in check && check.path === path ? detectLanguageId(path) : undefined;
  const { language: wanted = byFirstLine, standard, isForWindows } = dialects?.[resolve(path)] ?? {};
  if (languageId === undefined && wanted !== undefined && !languages.some(({ id }) => id === wanted))
    throw new UsageError(`${path}: it is in the language "${wanted}", which the configuration file does not add`);
  const file = identify(path, languages, languageId ?? wanted, advice);
  const { language } = file;
  if (language.imports !== 'c') return file;
  const flags = standard !== undefined && language.id === 'cpp' && [...(language.flags ?? []), `-std=${standard}`];
  return {
    ...file,
    language: flags ? { ...language, flags } : language,
    rewrite: isForWindows ? withStandardFormats : undefined,
  };
}
