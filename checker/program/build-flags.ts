/** `-I`, `-D` and `--std`: how the user's own programs are built, without a configuration file. */
import { delimiter, join, resolve } from 'node:path';
import { UsageError } from '../base/errors.js';
import { displayPath, tryStat } from '../base/paths.js';
import { addFlags, fillTemplate, type Language } from './language.js';
import type { SourceFile } from './source-file.js';

export interface BuildFlags {
  /** Folders to search for headers, and for Python's and Java's modules. */
  readonly include?: readonly string[] | undefined;
  /** Macros, each as `NAME` or `NAME=VALUE`. */
  readonly define?: readonly string[] | undefined;
  /** The standard of C or C++, as in `c++20`, `gnu11` or `17`. */
  readonly std?: string | undefined;
}

const DEFINITION = /^[A-Za-z_]\w*(?:\([\w, .]*\))?(?:=[^\0\n]*)?$/;
const STANDARD = /^(c|gnu)?(\+\+)?(\d\w)$/;
/** By language id: the editions, and the variable in which GCC looks for more include folders. */
const C_FAMILY: Readonly<Record<string, { editions: readonly string[]; variable: string }>> = {
  c: { editions: '89 90 99 11 17 18 23 9x 1x 2x 2y'.split(' '), variable: 'C_INCLUDE_PATH' },
  cpp: { editions: '98 03 11 14 17 20 23 26 0x 1y 1z 2a 2b 2c'.split(' '), variable: 'CPLUS_INCLUDE_PATH' },
};
/** Compilers from before these standards were final know only the draft names, which later ones still accept. */
const DRAFT_NAMES: Readonly<Record<string, string>> = { '23': '2x', '++23': '++2b' };
/** A folder with one of these is part of a standard library, which the compiler finds by itself. */
const STANDARD_HEADERS = ['stdio.h', 'cstdio', 'stddef.h', 'sys/types.h', 'bits/c++config.h'];

/** The `-std` flag, if this is a standard of the language. A bare year means the GNU dialect, as the defaults do. */
function toStandardFlag(std: string, id: string): string | undefined {
  const [, dialect, pluses, edition = ''] = STANDARD.exec(std.toLowerCase()) ?? [];
  const isForLanguage = (dialect ?? pluses) === undefined || (pluses !== undefined) === (id === 'cpp');
  if (!isForLanguage || !C_FAMILY[id]?.editions.includes(edition)) return undefined;
  const name = (id === 'cpp' ? '++' : '') + edition;
  return `-std=${dialect ?? 'gnu'}${DRAFT_NAMES[name] ?? name}`;
}

function listEnvironmentFolders({ id }: Language): string[] {
  const variable = C_FAMILY[id]?.variable;
  if (variable === undefined) return [];
  return [process.env.CPATH, process.env[variable]]
    .flatMap((value) => value?.split(delimiter) ?? [])
    .filter((folder) => tryStat(folder)?.isDirectory())
    .filter((folder) => !STANDARD_HEADERS.some((name) => tryStat(join(folder, name))));
}

/** Throws a `UsageError` for a flag that is malformed, or for a standard that fits none of the C and C++ in `files`. */
export function checkBuildFlags({ include = [], define = [], std }: BuildFlags, files: readonly SourceFile[]): void {
  const missing = include.find((folder) => !tryStat(folder)?.isDirectory());
  if (missing !== undefined) throw new UsageError(`-I ${displayPath(missing)}: not a folder`);
  const malformed = define.find((definition) => !DEFINITION.test(definition));
  if (malformed !== undefined) throw new UsageError(`-D ${malformed}: expected NAME or NAME=VALUE`);
  if (std === undefined) return;
  if (!Object.keys(C_FAMILY).some((id) => toStandardFlag(std, id)))
    throw new UsageError(`--std ${std}: expected a standard of C or C++, such as c++20, gnu++17, 20 or c11`);
  const languages = files.map(({ language }) => language).filter(({ id }) => id in C_FAMILY);
  if (languages[0] && !languages.some(({ id }) => toStandardFlag(std, id)))
    throw new UsageError(`--std ${std}: not a standard of ${languages[0].name}`);
}

/** One of the user's own programs, with the flags that apply to its language. */
export function applyBuildFlags(file: SourceFile, { include = [], define = [], std }: BuildFlags): SourceFile {
  const { language } = file;
  const folders = [...include, ...listEnvironmentFolders(language)].map((folder) => resolve(folder));
  const includeFolders = [...new Set(folders)];
  const added = [
    ...define.flatMap((macro) => fillTemplate(language.define ?? [], { macro })),
    ...[(std !== undefined && toStandardFlag(std, language.id)) || []].flat(),
  ];
  if (added.length === 0) return { ...file, includeFolders };
  if (!language.compile?.includes('{flags}'))
    throw new UsageError(`-D and --std need {flags} in the configuration file's "compile" for ${language.name}`);
  return { ...file, includeFolders, language: addFlags(language, added) };
}
