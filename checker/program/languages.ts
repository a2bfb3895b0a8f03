import { distance } from 'fastest-levenshtein';
import type { Language } from './language.js';
import { CSHARP, JAVA, KOTLIN } from './managed-languages.js';
import { C, CPP, GO, PASCAL, PREBUILT, RUST } from './native-languages.js';
import { JAVASCRIPT, TYPESCRIPT } from './node-languages.js';
import { PYPY, PYTHON } from './python-languages.js';

/** Where two share an extension, it means the first. */
export const BUILT_IN_LANGUAGES: readonly Language[] = [
  C,
  CPP,
  PYTHON,
  PYPY,
  JAVA,
  KOTLIN,
  CSHARP,
  RUST,
  GO,
  PASCAL,
  JAVASCRIPT,
  TYPESCRIPT,
  PREBUILT,
];

/** The id of the built-in language that a name most likely stands for, as "py", "python3" and "pyhton" do. */
export function findIntendedLanguage(name: string): string | undefined {
  // Python 2 is a language of its own, which a configuration file may add.
  if (name.endsWith('2')) return undefined;
  const stem = name.replace(/[\d.]+$/, '');
  return BUILT_IN_LANGUAGES.find(
    ({ id, extensions }) => id === stem || extensions.includes(name) || (id.length > 4 && distance(id, name) <= 2),
  )?.id;
}
