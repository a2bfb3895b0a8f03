import { statSync } from 'node:fs';
import { MIB, MAX } from '../base/limits.js';
import { SourceError } from '../base/errors.js';
import { extensionOf, withFileErrors } from '../base/paths.js';
import { suggest } from '../base/suggest.js';
import type { Languages } from './config.js';
import { isExecutable, isForThisMachine } from './elf.js';
import { listFilesBelow } from './folder-sources.js';
import { EXECUTABLE, type Language } from './language.js';

/** A program as the user gave it: a file, or a folder of them. */
export interface SourceFile {
  readonly path: string;
  readonly language: Language;
  /** The file or class to start, where the program has several. */
  readonly entry?: string | undefined;
  /** The absolute paths of the folders to search for what it imports. Only the user's own programs have this. */
  readonly includeFolders?: readonly string[] | undefined;
  /** Its author wrote the sources that are judged with it too, so it may include them, and files of any kind. */
  readonly isTrusted?: boolean | undefined;
  /** Changes the text of each of its own sources and headers, given as Latin-1, before it is compiled. */
  readonly rewrite?: ((source: string) => string) | undefined;
}

export function languageByExtension(languages: Languages, path: string): Language | undefined {
  return languages.find(({ extensions }) => extensions.includes(extensionOf(path)));
}

function languageById(languages: Languages, id: string): Language {
  const language = languages.find((known) => [known.id, known.name.toLowerCase()].includes(id.toLowerCase()));
  if (language) return language;
  const ids = languages.map((known) => known.id);
  throw new SourceError(
    undefined,
    `unknown language "${id}".`,
    suggest(languageByExtension(languages, `a.${id}`)?.id ?? id, ids),
  );
}

function detectFolderLanguage(path: string, languages: Languages): Language {
  const [language, other] = new Set(listFilesBelow(path).flatMap((name) => languageByExtension(languages, name) ?? []));
  if (!language) throw new SourceError(path, 'a folder with no source file in a known language');
  if (other) throw new SourceError(path, `a folder with sources in both ${language.name} and ${other.name}`);
  return language;
}

/**
 * Checks that the file exists and is within the size limit, and detects its language. If that is unknown, `advice`
 * precedes the list of languages in the error.
 */
export function resolveSourceFile(
  path: string,
  languages: Languages,
  languageId?: string,
  advice = 'Give --language, one of',
): SourceFile {
  const status = withFileErrors(path, () => statSync(path));
  if (status.isDirectory())
    return {
      path,
      language: languageId === undefined ? detectFolderLanguage(path, languages) : languageById(languages, languageId),
    };
  if (!status.isFile()) throw new SourceError(path, 'not a file');
  const executable = withFileErrors(path, () => isExecutable(path));
  const id = languageId ?? (executable ? EXECUTABLE : languageByExtension(languages, path)?.id);
  if (id === undefined) {
    const known = languages.map((language) => language.id).join(', ');
    throw new SourceError(path, 'its language is unknown.', `${advice}: ${known}.`);
  }
  const language = languageById(languages, id);
  const [what, maxBytes] =
    language.id === EXECUTABLE ? ['an executable', MAX.executableBytes] : ['a source file', MAX.sourceBytes];
  if (status.size > maxBytes) throw new SourceError(path, `larger than the limit of ${maxBytes / MIB} MiB for ${what}`);
  if (language.id === EXECUTABLE && !(executable && isForThisMachine(path))) {
    throw new SourceError(path, `not a 64-bit executable for this machine (${process.arch})`);
  }
  return { path, language };
}
